// Elements. Text only ever goes into text nodes, so no name can become markup.

import { createElement } from "../vendor/preact.js";

/** @import { ComponentChildren, JSX, VNode } from "../vendor/preact.js" */
/** @typedef {ComponentChildren} Child */

/**
 * @template Tag
 * @typedef {Tag extends keyof JSX.IntrinsicElements ? string | (JSX.IntrinsicElements[Tag] & Record<`data-${string}`, unknown>)
 *   : Tag extends (props: infer Props) => Child ? Props & {key?: unknown} : never} Properties
 */

/**
 * An element with its class or its properties, or a component with its properties.
 * @template {keyof JSX.IntrinsicElements | ((props: never) => Child)} Tag
 * @param {Tag} tag @param {Properties<Tag>} properties @param {...Child} children
 * @returns {VNode}
 */
export function h(tag, properties, ...children) {
  const props = typeof properties === "string" ? { className: properties } : properties;
  return createElement(/** @type {"div"} */ (tag), /** @type {{}} */ (props), ...children);
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onClick @param {string} [className] */
export function button(label, onClick, className) {
  return h("button", { type: "button", onClick, className }, label);
}

/** @param {Child[]} heading @param {Child[][]} rows @param {string} alignment `l` for each column of text. */
export function table(heading, rows, alignment = "l") {
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(tag, alignment[at] === "l" ? "left" : "", cell)),
    );
  const body = rows.map((cells) => row("td", cells));
  return h("div", "scroll", h("table", {}, h("thead", {}, row("th", heading)), h("tbody", {}, body)));
}

/** @param {string} svg @param {string} alt */
export function picture(svg, alt) {
  return h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt, draggable: false });
}

/** @param {string} title @param {string} svg */
export function chart(title, svg) {
  return h("figure", {}, h("h3", {}, title), picture(svg, title));
}

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Moves the focus once the page is drawn again, for a control that adds fields or removes itself.
 * @param {() => Element | null | undefined} find
 */
export function focusNext(find) {
  setTimeout(() => {
    const found = find();
    if (found instanceof HTMLElement) found.focus();
    if (found instanceof HTMLInputElement) found.select();
  });
}

/** The closest element of a kind around the control that was used. @param {Event} event @param {string} selector */
export function around({ currentTarget }, selector) {
  return currentTarget instanceof Element ? currentTarget.closest(selector) : null;
}

/**
 * Sizes a canvas to its element, and gives a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} height
 */
export function penFor(canvas, height) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
