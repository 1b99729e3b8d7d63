// Labelled inputs, and the other controls.

import { button, h, title } from "./dom.js";

/** @typedef {string | number | boolean | undefined} Entry What a field holds. It is `undefined` when empty. */
/**
 * @typedef {object} Look
 * @property {string} label
 * @property {string} [usual] What an empty field means.
 * @property {string} [help]
 * @property {(string | [string, string])[]} [choices] Values, or values with their labels.
 * @property {"text" | "switch" | "area"} [kind] A number, if left out.
 * @property {number} [rows]
 * @property {boolean} [isWide]
 */

let fieldsMade = 0;

/** A name without its case, spaces, hyphens and underscores. @param {unknown} name */
export function fold(name) {
  return String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** What is not clearly one number, such as 14.000, stays text for the server to read or explain. @param {string} typed */
export function numberIfClear(typed) {
  return /^-?\d{1,15}(\.\d+)?$/.test(typed) && !/^-?[1-9]\d{0,2}\.\d{3}$/.test(typed) ? Number(typed) : typed;
}

/** @param {NonNullable<Look["choices"]>} choices @param {string | undefined} usual @param {string} shown */
function menu(choices, usual, shown) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, title(choice)]));
  if (usual !== undefined) pairs.unshift(["", usual]);
  const chosen = pairs.find(([key]) => key === shown) ?? pairs.find(([key]) => fold(key) === fold(shown));
  if (!chosen) pairs.push([shown, title(shown)]);
  const options = pairs.map(([key, name]) =>
    h("option", { value: key, selected: key === (chosen?.[0] ?? shown) }, name),
  );
  return h("select", {}, options);
}

/** @param {Look} look @param {string} shown */
function control({ usual, choices, kind, rows }, shown) {
  if (choices) return menu(choices, usual, shown);
  if (kind === "switch") return h("input", { type: "checkbox", checked: /^(true|yes|on|1)$/i.test(shown) });
  if (kind === "area") return h("textarea", { value: shown, rows, placeholder: usual, spellcheck: false });
  return h("input", { value: shown, placeholder: usual ?? " ", autocomplete: "off", spellcheck: false });
}

/** @param {Look} look @param {unknown} value @param {(value: Entry) => unknown} onChange */
export function field(look, value, onChange) {
  const { label, help, choices, kind, isWide } = look;
  const input = control(look, String(value ?? ""));
  input.id = `field-${++fieldsMade}`;
  input.oninput = () => {
    if (input instanceof HTMLInputElement && kind === "switch") return onChange(input.checked);
    if (input.value.trim() === "") return onChange(undefined);
    return onChange(kind || choices ? input.value : numberIfClear(input.value.trim()));
  };
  const className = `field ${kind === "switch" ? "switch" : ""} ${isWide ? "wide" : ""}`;
  return h("div", className, h("label", { htmlFor: input.id }, label), input, help && h("small", {}, help));
}

/** Changes what a field says that it means when it is empty. @param {HTMLElement} element @param {string | undefined} usual */
export function setUsual(element, usual) {
  element.querySelector("input")?.setAttribute("placeholder", usual ?? " ");
  element.querySelector("option[value='']")?.replaceChildren(title(usual ?? ""));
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

/**
 * Buttons of which one is down.
 * @template {string} Key
 * @param {string} label @param {[Key, string][]} options @param {string} chosen @param {(key: Key) => unknown} onChoose
 */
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
