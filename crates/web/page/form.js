// Mistakes and warnings, each beside the field at fault and in the words of its label.

import { h } from "./dom.js";
import { field, fold } from "./field.js";

/** @import { PathStep } from "../types/questions.js" */
/** @import { Mistake } from "./api.js" */
/** @import { Entry, Look } from "./field.js" */
/** @typedef {PathStep[]} Path */

let remarksMade = 0;

/** A mistake or a warning as text. The server sets off names and keys with backticks. @param {Mistake} mistake */
export function sentences({ message, hint }) {
  return (hint ? `${message} ${hint}` : message).replace(/`([^`]*)`/g, "“$1”");
}

/** @param {Mistake} mistake @param {"mistake" | "doubt"} className */
export function remark(mistake, className = "mistake") {
  const text = (mistake.line ? `Line ${mistake.line}: ` : "") + sentences(mistake);
  return h("p", { className, role: className === "mistake" ? "alert" : undefined }, text);
}

/** How many first steps two paths share. @param {Path} one @param {Path} other */
function sharedSteps(one, other) {
  const differs = one.findIndex((step, at) =>
    typeof step === "number" ? step !== other[at] : fold(step) !== fold(other[at]),
  );
  return differs < 0 ? one.length : differs;
}

/** Knows which element stands for which part of a request. */
export class Form {
  /** @type {{element: HTMLElement, path: () => Path}[]} */
  #parts = [];
  /** @type {HTMLElement[]} */
  #remarks = [];

  /**
   * @param {HTMLElement} elsewhere Takes what belongs to no field.
   * @param {Form} [outer] Has the labels of the request's other keys.
   */
  constructor(elsewhere, outer) {
    this.elsewhere = elsewhere;
    this.outer = outer;
  }

  /** @template {HTMLElement} E @param {E} element @param {Path | (() => Path)} path */
  at(element, path) {
    this.#parts.push({ element, path: Array.isArray(path) ? () => path : path });
    return element;
  }

  /** A field for one key of a request, which it writes into `keys`. @param {Record<string, Entry>} keys @param {string} key @param {Look} look @param {() => void} [onChange] */
  field(keys, key, look, onChange) {
    const input = field(look, keys[key], (value) => {
      keys[key] = value;
      onChange?.();
    });
    return this.at(input, [key]);
  }

  clear() {
    for (const old of this.#remarks.splice(0)) {
      old.parentElement?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
      old.remove();
    }
  }

  /** A part around the field can deal with the mistake instead, by cancelling its event. @param {Mistake} mistake */
  show(mistake) {
    this.clear();
    const event = new CustomEvent("mistake", { detail: mistake, bubbles: true, cancelable: true });
    if (this.#holder(mistake.path ?? []).dispatchEvent(event)) this.#add(mistake, "mistake");
  }

  /** @param {Mistake[]} warnings */
  warn(warnings) {
    this.clear();
    for (const warning of warnings) this.#add(warning, "doubt");
  }

  /** Its parts that are on the page, those that share most of `path` first. @param {Path} path */
  #nearest(path) {
    this.#parts = this.#parts.filter(({ element }) => element.isConnected);
    const parts = this.#parts.map((part) => ({ element: part.element, own: part.path() }));
    return parts.map((part) => ({ ...part, shared: sharedSteps(part.own, path) })).sort((a, b) => b.shared - a.shared);
  }

  /** The part that holds all of `path` most closely. @param {Path} path */
  #holder(path) {
    return this.#nearest(path).find(({ own, shared }) => shared === own.length)?.element ?? this.elsewhere;
  }

  /** The label of the field for a key, nearest to `path`. @param {string} key @param {Path} path @returns {string | undefined} */
  #label(key, path) {
    const part = this.#nearest(path).find(({ own }) => own.at(-1) === key);
    const label = part?.element.querySelector(":scope > :is(label, legend, summary)")?.textContent;
    return label ?? (this.outer ? this.outer.#label(key, path) : undefined);
  }

  /** The same with labels in place of keys. A mistake in a file's text keeps the keys that are typed there. @param {Mistake} mistake @returns {Mistake} */
  inLabels(mistake) {
    const path = mistake.path ?? [];
    if (this.#holder(path).matches(".field:has(textarea)")) return mistake;
    /** @param {string} text */
    const reword = (text) =>
      text.replace(/`(\w+)(?: = "?([^`"]*)"?)?`/g, (whole, key, value) => {
        const label = this.#label(key, path);
        return label ? `\`${label}\`${value ? ` as ${value}` : ""}` : whole;
      });
    return { ...mistake, message: reword(mistake.message), hint: mistake.hint && reword(mistake.hint), line: null };
  }

  /** @param {Mistake} mistake @param {"mistake" | "doubt"} className */
  #add(mistake, className) {
    const holder = this.#holder(mistake.path ?? []);
    const note = remark(this.inLabels(mistake), className);
    note.id = `remark-${++remarksMade}`;
    holder.append(note);
    this.#remarks.push(note);
    for (let part = holder.closest("details"); part; part = part.parentElement?.closest("details") ?? null) {
      part.open = true;
    }
    if (className !== "mistake") return;
    const input = holder.matches(".field") ? holder.querySelector("input, select, textarea") : null;
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", note.id);
  }
}
