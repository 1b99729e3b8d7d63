// A labelled input for one entry of the model.

import { isSame } from "../model/entered.js";
import { useId, useState } from "../vendor/preact.js";
import { h } from "./dom.js";
import { remark, useRemarks } from "./form.js";
import { fold, title } from "./words.js";

/** @import { Entry, Path } from "../model/entered.js" */
/** @typedef {string | number | boolean | undefined} Typed What a field holds. It is `undefined` when empty. */
/**
 * @typedef {object} Look
 * @property {string} label
 * @property {string} [usual] What an empty field means.
 * @property {string} [help]
 * @property {(string | string[])[]} [choices] Values, or values with their labels.
 * @property {string[]} [suggestions] For a text.
 * @property {"text" | "switch" | "area" | "share"} [kind] A number, if left out. A share is typed and shown in percent.
 * @property {boolean} [isWide]
 */
/**
 * @typedef {object} Binding
 * @property {unknown} value
 * @property {(typed: Typed) => unknown} onChange
 * @property {Path} [path] That of the remarks which it shows.
 * @property {boolean} [isAlone] It is all that shows of the table around it.
 * @property {() => void} [onPaste] Told once the pasted text is in the model.
 */

/** What is not clearly one number, such as 14.000, stays text for the engine to read or explain. @param {string} typed */
export function numberIfClear(typed) {
  return /^-?\d{1,15}(\.\d+)?$/.test(typed) && !/^-?[1-9]\d{0,2}\.\d{3}$/.test(typed) ? Number(typed) : typed;
}

/** @param {string} text @param {Look} look @returns {Typed} */
function read(text, { kind }) {
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  if (kind === "share" && /^[1-9]\d*([.,]\d*)?$/.test(trimmed)) return `${trimmed}%`;
  return kind === "text" || kind === "area" ? text : numberIfClear(trimmed);
}

/** @param {unknown} value @param {Look} look */
function shown(value, { kind }) {
  if (kind === "share" && typeof value === "number" && value <= 1) return `${Number((100 * value).toPrecision(12))}%`;
  return typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : String(value ?? "");
}

/** @param {Look} look @param {string} text */
function menu({ choices = [], usual }, text) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, title(choice)]));
  if (usual !== undefined) pairs.unshift(["", title(usual)]);
  const chosen = pairs.find(([key]) => key === text) ?? pairs.find(([key]) => fold(key) === fold(text));
  if (!chosen) pairs.push([text, title(text)]);
  return { value: chosen?.[0] ?? text, options: pairs.map(([value, name]) => h("option", { value }, name)) };
}

/** @param {Look & Binding} props */
export function Field(props) {
  const { label, usual, help, choices, suggestions, kind, isWide, value, onChange, onPaste, path, isAlone } = props;
  const id = useId();
  // While it is being typed, "1." or "30" must not turn into what it means.
  const [draft, setDraft] = useState(/** @type {string | undefined} */ (undefined));
  const text = draft !== undefined && isSame(read(draft, props), value) ? draft : shown(value, props);
  const { claim, remarks } = useRemarks(path ?? []);
  const own = path ? remarks : [];
  const common = {
    id,
    "aria-invalid": own.some((it) => it.kind === "mistake") || undefined,
    "aria-describedby": own.length > 0 ? `${id}-0` : undefined,
  };
  const typing = {
    ...common,
    value: text,
    placeholder: usual ?? " ",
    spellcheck: false,
    /** @param {{currentTarget: {value: string}}} event */
    onInput({ currentTarget }) {
      setDraft(currentTarget.value);
      onChange(read(currentTarget.value, props));
    },
    onBlur: () => setDraft(undefined),
    onPaste: () => onPaste && setTimeout(onPaste),
  };

  function control() {
    if (choices) {
      const { value, options } = menu(props, text);
      return h(
        "select",
        { ...common, value, onChange: (it) => onChange(it.currentTarget.value || undefined) },
        options,
      );
    }
    if (kind === "switch") {
      const checked = /^(true|yes|on|1)$/i.test(text);
      return h("input", { ...common, type: "checkbox", checked, onChange: (it) => onChange(it.currentTarget.checked) });
    }
    if (kind === "area") return h("textarea", { ...typing, rows: 4 });
    return h("input", { ...typing, type: "text", autocomplete: "off", list: suggestions && `${id}-list` });
  }

  const className = `field ${kind === "switch" ? "switch" : ""} ${isWide ? "wide" : ""}`;
  return h(
    "div",
    { className, "data-path": path && claim, "data-label": label, "data-is-alone": isAlone || undefined },
    h("label", { htmlFor: id }, label),
    control(),
    suggestions &&
      h(
        "datalist",
        { id: `${id}-list` },
        suggestions.map((value) => h("option", { value })),
      ),
    help && h("small", {}, help),
    own.map((it, at) => remark(it.mistake, it.kind, `${id}-${at}`)),
  );
}

/** @param {Entry} entry @param {Look & Partial<Binding>} look */
export function field(entry, look) {
  /** @param {Typed} typed */
  const onChange = (typed) => (look.choices || look.kind === "switch" ? entry.set(typed) : entry.type(typed));
  return h(Field, { value: entry.value, path: entry.path, onChange, ...look });
}

/** A field for each key of a table. @param {Entry} entry @param {Record<string, Look>} looks */
export function fields(entry, looks, className = "fields roomy") {
  return h(
    "div",
    className,
    Object.entries(looks).map(([key, look]) => field(entry.at(key), look)),
  );
}
