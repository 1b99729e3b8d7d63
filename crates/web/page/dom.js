// Elements and figures. Text only ever goes into text nodes, so no name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [properties] A class, or properties and dashed attributes.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof properties === "string" ? { className: properties } : properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else if (value !== undefined) Object.assign(element, { [name]: value });
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/** @param {string} label @param {() => unknown} onclick @param {string} [className] */
export function button(label, onclick, className) {
  return h("button", { type: "button", onclick, className }, label);
}

/** @param {string[]} heading @param {string[][]} rows @param {string} alignment `l` for each column of text. */
export function table(heading, rows, alignment = "l") {
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(tag, alignment[at] === "l" ? "left" : "", cell)),
    );
  return h(
    "div",
    "scroll",
    h(
      "table",
      {},
      h("thead", {}, row("th", heading)),
      h(
        "tbody",
        {},
        rows.map((cells) => row("td", cells)),
      ),
    ),
  );
}

/** A part that opens when its summary is pressed. @param {string} summary @param {...(Child | Child[])} children */
export function foldout(summary, ...children) {
  return h("details", {}, h("summary", {}, summary), h("div", "stack", ...children));
}

/** @param {string} svg */
export function svgAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @param {string} svg @param {string} alt */
export function picture(svg, alt) {
  return h("img", { src: svgAddress(svg), alt });
}

/** @param {string} title @param {string} svg */
export function chart(title, svg) {
  return h("figure", {}, h("h3", {}, title), picture(svg, title));
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, signDisplay: "auto" });
const FINE = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export function figure(number) {
  return (Math.abs(number) < 1000 ? FINE : WHOLE).format(number);
}

/** A sum of which three digits are enough. @param {number} number */
export function short(number) {
  return Math.abs(number) < 100_000 ? figure(number) : SHORT.format(number);
}

/** It is 0% or 100% only if it is exactly that. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  return chance < 0.0005 ? "<0.1%" : chance >= 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** Rounded outwards. @param {{low: number, high: number}} rate */
export function interval({ low, high }) {
  return `${Math.floor(1000 * low) / 10} to ${Math.ceil(1000 * high) / 10}%`;
}

/** A time as OGame shows it, such as 1:08:01. @param {number} seconds */
export function clock(seconds) {
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...parts].join(":");
}

/** @param {number} count @param {string} noun Its plural ends in s. */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${figure(count) === "1" ? "" : "s"}`;
}

/** @param {string} key */
export function title(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** OGame's units are named by their keys. @param {string} name */
export function unitName(name) {
  return /^[a-z_]+( \((wave \d+|guessed)\))?$/.test(name) ? title(name) : name;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
