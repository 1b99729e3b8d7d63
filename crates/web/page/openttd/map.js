// The map of a company's network, which can be zoomed and dragged, with pins and the towns' names on it.

import { button, h, picture } from "../ui/dom.js";
import { useWidth } from "../ui/size.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { Room } from "./labels.js";

/** @import { AdviceMap } from "../../types/questions.js" */
/** @typedef {[number, number]} Place Shares of the map's width and height. */
/** @typedef {{key: string, place: Place, number: number, title: string, isChosen: boolean, onClick: () => void}} Pin */

/** How many times larger than its frame the map can be drawn, and how large it is drawn around a pin. */
const MOST_ZOOM = 32;
const CLOSE_UP = 4;

/** The drawing's height over its width. */
const SHAPE = 768 / 1200;

/** In pixels. */
const PIN = 26;
const NAME = { letter: 7, height: 16 };

/** How far a pin may stand from its tile, in its own widths. */
const PIN_RINGS = 4;

/** The largest towns are named before the pins find room, and others at each zoom if there is room left. */
const FIRST_TOWNS = 6;
const TOWNS_A_ZOOM = 30;

/** @param {AdviceMap["towns"]} towns @param {Pin[]} pins @param {number} width @param {number} zoom */
function labelsFor(towns, pins, width, zoom) {
  const room = new Room(width, width * SHAPE);
  /** @param {Place} place */
  const pixels = ([across, down]) => ({ x: across * room.width, y: down * room.height });
  /** @param {AdviceMap["towns"][number]} town */
  const name = ([text, place]) => {
    const box = room.take({ ...pixels(place), width: text.length * NAME.letter + 4, height: NAME.height }, 1);
    return box && h("span", { className: "town", style: { left: `${box.x}px`, top: `${box.y}px` } }, text);
  };
  const first = towns.slice(0, FIRST_TOWNS).map(name);
  const placed = new Map(
    pins
      .toSorted((a, b) => Number(b.isChosen) - Number(a.isChosen))
      .map((pin) => [
        pin,
        room.take({ ...pixels(pin.place), y: pixels(pin.place).y - PIN * 0.7, width: PIN, height: PIN }, PIN_RINGS),
      ]),
  );
  const others = towns.slice(FIRST_TOWNS, TOWNS_A_ZOOM * zoom).map(name);
  const buttons = pins.map((pin) => {
    const { key, number, title, isChosen, onClick } = pin;
    const box = placed.get(pin);
    const style = box && { left: `${box.x}px`, top: `${box.y}px` };
    return (
      box &&
      h(
        "button",
        { key, type: "button", className: "pin", title, "aria-label": title, "aria-pressed": isChosen, style, onClick },
        number,
      )
    );
  });
  const stems = [...placed].map(([{ place }, box]) =>
    box ? `M${box.x} ${box.y}L${pixels(place).x} ${pixels(place).y}` : "",
  );
  return [
    h("svg", { className: "stems", "aria-hidden": true }, h("path", { d: stems.join("") })),
    h("div", {}, first, others),
    h("div", {}, buttons),
  ];
}

/** @param {{map: AdviceMap, pins: Pin[], closeUp?: {place: Place}}} props Each new `closeUp` is zoomed to. */
export function NetworkMap({ map, pins, closeUp }) {
  const { ref: frame, width } = /** @type {ReturnType<typeof useWidth<HTMLDivElement>>} */ (useWidth());
  // `place` is kept at `anchor`, which is shares of the frame.
  const [view, setView] = useState({ zoom: 1, place: [0.5, 0.5], anchor: [0.5, 0.5] });
  const fingers = useRef(0);
  const drawing = useMemo(() => picture(map.svg, "The map, with your stations and lines"), [map]);

  /** @param {number} factor @param {{clientX: number, clientY: number}} [around] */
  function zoomBy(factor, around) {
    if (!frame.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = frame.current;
    const { left, top } = frame.current.getBoundingClientRect();
    const anchor = around ? [(around.clientX - left) / clientWidth, (around.clientY - top) / clientHeight] : [0.5, 0.5];
    const place = [
      (scrollLeft + anchor[0] * clientWidth) / scrollWidth,
      (scrollTop + anchor[1] * clientHeight) / scrollHeight,
    ];
    setView({ zoom: Math.min(Math.max(view.zoom * factor, 1), MOST_ZOOM), place, anchor });
  }

  useLayoutEffect(() => {
    if (closeUp) setView({ zoom: Math.max(view.zoom, CLOSE_UP), place: closeUp.place, anchor: [0.5, 0.5] });
  }, [closeUp]);
  useLayoutEffect(() => {
    if (!frame.current) return;
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = frame.current;
    const { place, anchor } = view;
    frame.current.scrollTo(
      place[0] * scrollWidth - anchor[0] * clientWidth,
      place[1] * scrollHeight - anchor[1] * clientHeight,
    );
  }, [view]);

  /** @param {TouchEvent} event */
  function pinch(event) {
    const [one, other] = event.touches;
    const apart = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (apart && fingers.current && event.type === "touchmove") {
      event.preventDefault();
      zoomBy(apart / fingers.current, {
        clientX: (one.clientX + other.clientX) / 2,
        clientY: (one.clientY + other.clientY) / 2,
      });
    }
    fingers.current = apart;
  }

  /** The wheel alone scrolls the page. A touchpad's pinch comes with Ctrl. @param {WheelEvent} event */
  function onWheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.25 : 0.8, event);
  }

  const sheet = h(
    "div",
    { className: "map", style: { width: `${100 * view.zoom}%` } },
    drawing,
    width > 0 && labelsFor(map.towns, pins, width * view.zoom, view.zoom),
  );
  return h(
    "section",
    "card sticky",
    h(
      "div",
      {
        className: "map-frame",
        ref: frame,
        tabIndex: 0,
        role: "group",
        "aria-label": "The map. Plus and minus zoom, and the arrow keys move it.",
        onPointerMove: (it) =>
          it.buttons === 1 && it.pointerType === "mouse" && it.currentTarget.scrollBy(-it.movementX, -it.movementY),
        onKeyDown: ({ key, ctrlKey }) => !ctrlKey && ["+", "=", "-"].includes(key) && zoomBy(key === "-" ? 0.5 : 2),
        onDblClick: (event) => zoomBy(2, event),
        onTouchStart: pinch,
        onTouchMove: pinch,
        onWheel,
      },
      sheet,
    ),
    h(
      "div",
      "map-foot",
      h(
        "div",
        "row",
        button("Zoom in", () => zoomBy(2)),
        button("Zoom out", () => zoomBy(0.5)),
        button("Whole map", () => zoomBy(0)),
      ),
      picture(map.key, "The key: a line's colour shows how many vehicles use it in a year"),
    ),
  );
}
