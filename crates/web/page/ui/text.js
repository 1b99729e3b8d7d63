// A file's text, with its line numbers, and the line of any mistake marked.

import { createEditor } from "../vendor/editor.js";
import { useId, useLayoutEffect, useRef } from "../vendor/preact.js";
import { h } from "./dom.js";
import { remark, useRemarks } from "./form.js";

/** @import { Entry } from "../model/entered.js" */
/** @import { PrismEditor } from "../vendor/editor.js" */

/** A longer text is too slow to colour at every key. */
const MOST_COLOURED = 100_000;

/** @param {{entry: Entry, label: string, path?: Entry["path"]}} props */
export function TextBox({ entry, label, path = entry.path }) {
  const id = useId();
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const editor = useRef(/** @type {PrismEditor | undefined} */ (undefined));
  const { claim, remarks } = useRemarks(path);
  const mistake = remarks.find((it) => it.kind === "mistake")?.mistake;

  useLayoutEffect(() => {
    editor.current ??= createEditor(frame.current, { value: "" });
    const { textarea, lines, setOptions } = editor.current;
    const value = String(entry.value ?? "");
    const caret = textarea.selectionStart;
    const isUndone = editor.current.focused && textarea.value !== value;
    setOptions({ value, language: value.length > MOST_COLOURED ? "text" : "toml" });
    if (isUndone) textarea.setSelectionRange(caret, caret);
    Object.assign(textarea, { id, ariaInvalid: mistake ? "true" : null, oninput: () => entry.type(textarea.value) });
    frame.current?.querySelector(".at-fault")?.classList.remove("at-fault");
    if (mistake?.line) lines[mistake.line]?.classList.add("at-fault");
  });

  return h(
    "div",
    { className: "field", "data-path": claim },
    h("label", { htmlFor: id }, label),
    h("div", { className: "text-box", ref: frame }),
    remarks.map((it) => remark(it.mistake, it.kind)),
  );
}
