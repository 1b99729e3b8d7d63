// Mistakes and warnings, each beside the field at fault and in the words of its label.

import { isSame } from "../model/entered.js";
import { createContext, useContext, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { h } from "./dom.js";
import { fold } from "./words.js";

/** @import { Mistake } from "../api.js" */
/** @import { Path } from "../model/entered.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {{holder: string, kind: "mistake" | "doubt", mistake: Mistake}} Placed `holder` is the path of what shows it. */

const Placements = createContext(/** @type {Placed[]} */ ([]));

/** A mistake or a warning as text. The engine sets off names and keys with backticks. @param {Mistake} mistake */
export function sentences({ message, hint }) {
  return (hint ? `${message} ${hint}` : message).replace(/`([^`]*)`/g, "“$1”");
}

/** @param {Mistake} mistake @param {"mistake" | "doubt"} className @param {string} [id] */
export function remark(mistake, className = "mistake", id = undefined) {
  const text = (mistake.line ? `Line ${mistake.line}: ` : "") + sentences(mistake);
  return h("p", { className, id, role: className === "mistake" ? "alert" : undefined }, text);
}

/** How many first steps two paths share. @param {Path} one @param {Path} other */
function sharedSteps(one, other) {
  const differs = one.findIndex((step, at) =>
    typeof step === "number" ? step !== other[at] : fold(step) !== fold(other[at]),
  );
  return differs < 0 ? one.length : differs;
}

/** The elements that stand for parts of a request, those that share most of `path` first. @param {ParentNode} within @param {Path} path */
function nearest(within, path) {
  const parts = [...within.querySelectorAll("[data-path]")].map((element) => {
    /** @type {Path} */
    const own = JSON.parse(element.getAttribute("data-path") ?? "[]");
    return { element, own, shared: sharedSteps(own, path) };
  });
  return parts.sort((a, b) => b.shared - a.shared);
}

/** The same with labels in place of keys. @param {Mistake} mistake @returns {Mistake} */
export function inLabels(mistake) {
  const parts = nearest(document, mistake.path ?? []);
  /** @param {string} text */
  const reword = (text) =>
    text.replace(/`(\w+)(?: = "?([^`"]*)"?)?`/g, (whole, key, value) => {
      const part = parts.find(({ own, element }) => own.at(-1) === key && element.hasAttribute("data-label"));
      return part ? `\`${part.element.getAttribute("data-label")}\`${value ? ` as ${value}` : ""}` : whole;
    });
  return { ...mistake, message: reword(mistake.message), hint: mistake.hint && reword(mistake.hint), line: null };
}

/** @param {HTMLElement} form @param {Path} base @param {Mistake} mistake @param {Placed["kind"]} kind */
function placed(form, base, mistake, kind) {
  const path = [...base, ...(mistake.path ?? [])];
  const holders = nearest(form, path).filter(({ element }) => element.closest("[data-form]") === form);
  /** A count that is a group's only field also takes the mistakes in the group as a whole. @param {typeof holders[number]} it */
  const holds = ({ own, shared, element }) => shared >= own.length - Number(element.hasAttribute("data-is-alone"));
  const { element } = holders.find(holds) ?? {};
  // A mistake in a file's text keeps the keys that are typed there.
  const worded = element?.querySelector("textarea") ? mistake : inLabels({ ...mistake, path });
  return { element, holder: element?.getAttribute("data-path") ?? "", kind, mistake: worded };
}

/**
 * Shows each remark at the field or `Remarks` within it that holds its path most closely.
 * @param {{mistake?: Mistake, warnings?: Mistake[], base?: Path, className?: string, children?: Child}} props
 *   `base` is the path of the request's keys within the part.
 */
export function Form({ mistake, warnings = [], base = [], className = "stack", children }) {
  const form = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [placements, setPlacements] = useState(/** @type {Placed[]} */ ([]));
  useLayoutEffect(() => {
    const root = form.current;
    if (!root) return;
    const all = mistake
      ? [placed(root, base, mistake, "mistake")]
      : warnings.map((it) => placed(root, base, it, "doubt"));
    const next = all.map(({ element, ...rest }) => rest);
    if (isSame(next, placements)) return;
    setPlacements(next);
    for (const { element } of all) {
      for (let part = element?.closest("details"); part; part = part.parentElement?.closest("details"))
        part.open = true;
    }
  });
  const elsewhere = placements.filter(({ holder }) => !holder).map((it) => remark(it.mistake, it.kind));
  const inside = h(Placements.Provider, { value: placements }, children);
  return h("div", { className, ref: form, "data-form": true }, inside, elsewhere);
}

/** What the form around it has placed at a path, and the attribute that claims them. @param {Path} path */
export function useRemarks(path) {
  const claim = JSON.stringify(path);
  return { claim, remarks: useContext(Placements).filter(({ holder }) => holder === claim) };
}

/** Takes the remarks within `path` that no field takes. @param {{path: Path, label?: string}} props */
export function Remarks({ path, label }) {
  const { claim, remarks } = useRemarks(path);
  const shown = remarks.map(({ mistake, kind }) => remark(mistake, kind));
  return h("div", { className: "stack", "data-path": claim, "data-label": label }, shown);
}

/** Takes the player to the mistake that a form shows. */
export function showMistake() {
  const input = document.querySelector("main [aria-invalid=true]");
  (input ?? document.querySelector("main [data-path] .mistake"))?.scrollIntoView({ block: "center" });
  if (input instanceof HTMLElement) input.focus({ preventScroll: true });
}
