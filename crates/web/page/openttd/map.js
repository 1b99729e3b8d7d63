// The map of a company's network, which can be zoomed and dragged, and has pins on it.

import { button, h, picture, svgAddress } from "../dom.js";

/** How many times larger than its frame the map can be drawn, and how large it is drawn around a pin. */
const MOST_ZOOM = 32;
const CLOSE_UP = 4;

/** Zoomed further than this, towns' names stop growing, or they would hide the track. It is the map's width in pixels. */
const WIDEST_FOR_NAMES = 900;

/** How far above its town the drawing puts a name, in its own units. */
const NAME_RISE = 12;

/** @param {string} svg @param {number} width In pixels. */
function withReadableNames(svg, width) {
  const scale = Math.min(1, WIDEST_FOR_NAMES / width);
  const transform = `translateY(${NAME_RISE * (1 - scale)}px) scale(${scale})`;
  const style = `<style>.town{transform-box:fill-box;transform-origin:bottom;transform:${transform}}</style>`;
  return svg.replace(/<\/svg>\s*$/, `${style}</svg>`);
}

/** @typedef {[number, number]} Place Shares of the map's width and height. */

export class NetworkMap {
  #zoom = 1;
  #svg;
  #drawing;
  #sheet;
  #frame;

  /** @param {string} svg */
  constructor(svg) {
    this.#svg = svg;
    this.#drawing = Object.assign(picture(svg, "The map, with your stations and lines"), { draggable: false });
    this.#sheet = h("div", "map", this.#drawing);
    this.#frame = h("div", { className: "map-frame", tabIndex: 0, role: "group", ariaLabel: "The map" }, this.#sheet);
    this.#frame.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") this.#frame.scrollBy(-movementX, -movementY);
    };
    const controls = [
      button("Zoom in", () => this.#show(this.#middle(), 2 * this.#zoom), "quiet"),
      button("Zoom out", () => this.#show(this.#middle(), this.#zoom / 2), "quiet"),
      button("Whole map", () => this.#show([0.5, 0.5], 1), "quiet"),
    ];
    this.element = h("section", "card sticky", this.#frame, h("div", "row", controls));
  }

  /** @param {HTMLElement} pin @param {Place} place */
  pin(pin, [across, down]) {
    Object.assign(pin.style, { left: `${100 * across}%`, top: `${100 * down}%` });
    this.#sheet.prepend(pin);
  }

  /** @param {Place} place */
  closeUp(place) {
    this.#show(place, Math.max(this.#zoom, CLOSE_UP));
  }

  /** @returns {Place} */
  #middle() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = this.#frame;
    return [(scrollLeft + clientWidth / 2) / scrollWidth, (scrollTop + clientHeight / 2) / scrollHeight];
  }

  /** @param {Place} middle @param {number} zoom */
  #show([across, down], zoom) {
    this.#zoom = Math.min(Math.max(zoom, 1), MOST_ZOOM);
    this.#sheet.style.width = `${100 * this.#zoom}%`;
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = this.#frame;
    this.#frame.scrollTo(across * scrollWidth - clientWidth / 2, down * scrollHeight - clientHeight / 2);
    this.#drawing.src = svgAddress(withReadableNames(this.#svg, scrollWidth));
  }
}
