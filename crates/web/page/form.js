// Labelled inputs, and mistakes beside the one at fault.

import { Latest } from "./api.js";
import { button, fill, h, title } from "./dom.js";

/** @import { Mistake } from "./api.js" */
/** @import { Child, Json } from "./dom.js" */
/** @typedef {(string | number)[]} Path */
/**
 * @typedef {object} Look
 * @property {string} [label]
 * @property {string} [usual] What an empty field means.
 * @property {string} [help]
 * @property {(string | [string, string])[]} [choices] Values, or values with their labels.
 * @property {"text" | "switch" | "area"} [kind] A number, if left out.
 * @property {number} [rows]
 * @property {boolean} [isWide]
 */

let fields = 0;

/** A name without its case, spaces, hyphens and underscores. @param {unknown} name */
export function fold(name) {
  return String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** What is not clearly one number stays text, for the server to read or explain. @param {string} typed */
function number(typed) {
  return /^-?\d{1,15}(\.\d+)?$/.test(typed) && !/^[1-9]\d{0,2}\.\d{3}$/.test(typed) ? Number(typed) : typed;
}

/** @param {Look} look @param {Json} value @param {(value: Json) => unknown} onChange It gets `undefined` when empty. */
export function field({ label, usual, help, choices, kind, rows, isWide }, value, onChange) {
  const id = `field-${++fields}`;
  const shown = value === undefined || value === null ? "" : String(value);
  /** @type {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */
  let input = h("input", { id, value: shown, placeholder: usual ?? " ", autocomplete: "off", spellcheck: false });
  if (choices) {
    const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, title(choice)]));
    if (usual !== undefined) pairs.unshift(["", usual]);
    const chosen = pairs.find(([key]) => key === shown) ?? pairs.find(([key]) => fold(key) === fold(shown));
    if (!chosen) pairs.push([shown, shown]);
    input = h(
      "select",
      { id },
      pairs.map(([key, name]) => h("option", { value: key, selected: key === (chosen?.[0] ?? shown) }, name)),
    );
  } else if (kind === "switch") {
    input = h("input", { id, type: "checkbox", checked: /^(true|yes|on|1)$/i.test(shown) });
  } else if (kind === "area") {
    input = h("textarea", { id, value: shown, rows, placeholder: usual, spellcheck: false });
  }
  input.oninput = () => {
    if (input instanceof HTMLInputElement && kind === "switch") return onChange(input.checked);
    return onChange(input.value.trim() === "" ? undefined : kind || choices ? input.value : number(input.value.trim()));
  };
  const className = `field ${kind === "switch" ? "switch" : ""} ${isWide ? "wide" : ""}`;
  return h("div", className, h("label", { htmlFor: id }, label), input, help && h("small", {}, help));
}

/** @param {Mistake} mistake @param {string} className @param {boolean} hasLines */
export function remark({ message, hint, line }, className = "mistake", hasLines = true) {
  const sentence = (/** @type {string} */ text) =>
    text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
  const text = [line && hasLines ? `Line ${line}: ${message}` : message, hint].flatMap((part) =>
    part ? [sentence(part)] : [],
  );
  return h(
    "p",
    { className, role: className === "mistake" ? "alert" : undefined },
    text.join(" ").replace(/`([^`]*)`/g, "“$1”"),
  );
}

/** Knows which element stands for which part of a request. */
export class Form {
  /** @type {[HTMLElement, () => Path][]} */
  #parts = [];
  /** @type {HTMLElement[]} */
  #remarks = [];

  /** @param {HTMLElement} elsewhere Takes what belongs to no field. */
  constructor(elsewhere) {
    this.elsewhere = elsewhere;
  }

  /** @template {HTMLElement} E @param {E} element @param {Path | (() => Path)} path */
  at(element, path) {
    this.#parts.push([element, Array.isArray(path) ? () => path : path]);
    return element;
  }

  clear() {
    for (const old of this.#remarks.splice(0)) {
      old.parentElement?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
      old.remove();
    }
  }

  /** @param {Mistake} mistake */
  show(mistake) {
    this.clear();
    this.add(mistake, "mistake");
  }

  /** @param {Mistake} mistake @param {"mistake" | "doubt"} className */
  add(mistake, className) {
    this.#parts = this.#parts.filter(([element]) => element.isConnected);
    const path = [...(mistake.path ?? []), ...(/^`(\w+)` is missing/.exec(mistake.message)?.slice(1) ?? [])];
    const holders = this.#parts.filter(([, own]) => own().every((step, at) => fold(step) === fold(path[at])));
    const holder = holders.sort((a, b) => b[1]().length - a[1]().length)[0]?.[0] ?? this.elsewhere;
    const input = holder.matches(".field") ? holder.querySelector("input, select, textarea") : null;
    // A hint on how to write a file is of no use beside a field.
    const isText = input instanceof HTMLTextAreaElement;
    const hint = isText || !/add a (line|group)|\[\[/.test(mistake.hint ?? "") ? mistake.hint : null;
    const note = Object.assign(remark({ ...mistake, hint }, className, isText), { id: `remark-${++fields}` });
    holder.append(note);
    this.#remarks.push(note);
    if (className !== "mistake") return;
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", note.id);
    holder.closest("details")?.setAttribute("open", "");
  }
}

/** @param {string} label @param {(file: File) => unknown} onFile */
export function fileButton(label, onFile) {
  const input = h("input", { type: "file" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) onFile(file);
  };
  return h("label", "button", label, input);
}

/** Buttons of which one is down. @param {string} label @param {[string, string][]} options @param {string} chosen @param {(key: string) => unknown} onChoose */
export function choices(label, options, chosen, onChoose) {
  const buttons = options.map(([key, name]) => {
    const own = button(name, () => {
      for (const other of buttons) other.ariaPressed = String(other === own);
      onChoose(key);
    });
    return Object.assign(own, { ariaPressed: String(key === chosen) });
  });
  return h("div", { className: "choices", role: "group", ariaLabel: label }, buttons);
}

/** A long job: its progress with a way to cancel, and then its result. */
export class Task {
  element = h("div", { className: "stack", ariaLive: "polite" });
  #latest = new Latest();

  /** @param {AbortSignal} left */
  constructor(left) {
    left.addEventListener("abort", () => this.reset());
  }

  reset() {
    this.#latest.stop();
    fill(this.element);
  }

  /** @param {(options: import("./api.js").Options) => Promise<Child[]>} work @param {Form} [form] */
  run(work, form) {
    const bar = h("progress", { ariaLabel: "Progress" });
    form?.clear();
    fill(
      this.element,
      bar,
      h(
        "div",
        "row",
        button("Cancel", () => this.reset()),
      ),
    );
    return this.#latest.run(
      async (signal) =>
        fill(this.element, await work({ signal, onProgress: (share) => bar.setAttribute("value", String(share)) })),
      (mistake) => {
        fill(this.element, !form && remark(mistake));
        form?.show(mistake);
      },
    );
  }
}
