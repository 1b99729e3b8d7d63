// The box for a pasted report, fleet list or spreadsheet.

import { mistakeOf, textOf } from "../api.js";
import { attempt } from "../model/notice.js";
import { Foldout } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Form } from "../ui/form.js";
import { useState } from "../vendor/preact.js";
import { isOgame } from "./facts.js";
import { paste } from "./open.js";

/** @import { BattleGameForm, Side } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Editing } from "./editor.js" */

const REPORT_SAMPLE =
  "All the text of a report, in any of the game's languages.\nOr a combat report's JSON, or serverData.xml.";
const FLEET_SAMPLE = "The fleet screen's API 2, or a list:\nCruiser 250\nWeapons Technology 12";

/** @param {BattleGameForm} game @param {Side} side */
function wordsFor(game, side) {
  if (isOgame(game)) {
    const summary = side === "defender" ? "Paste an espionage report" : "Paste a fleet list";
    return { summary, sample: side === "defender" ? REPORT_SAMPLE : FLEET_SAMPLE };
  }
  const columns = game.group.filter((field) => field.start !== null);
  const rows = [
    ["name", ...columns.map((field) => field.key)],
    ["Scout", ...columns.map((field) => field.start)],
  ];
  return { summary: "Paste rows of a spreadsheet", sample: rows.map((row) => row.join(",")).join("\n") };
}

/** @param {Editing & {side: Side}} props */
export function PasteBox({ state, game, side }) {
  const { summary, sample } = wordsFor(game, side);
  const text = state.at("pasted", side, "text");
  const [failure, setFailure] = useState(/** @type {{text: unknown, mistake: Mistake} | undefined} */ (undefined));
  async function read() {
    const given = text.value;
    try {
      await paste(game.rules, String(given ?? ""), side);
      text.amend(undefined);
    } catch (thrown) {
      setFailure({ text: given, mistake: mistakeOf(thrown) });
    }
  }
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: input }) {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) attempt(async () => paste(game.rules, await textOf(file), side));
  }
  return h(
    Foldout,
    { summary, isWanted: text.value !== undefined },
    h(
      Form,
      { base: ["pasted", side], mistake: failure && failure.text === text.value ? failure.mistake : undefined },
      field(text, { label: `The ${side}'s text`, kind: "area", usual: sample, onPaste: read }),
    ),
    h(
      "div",
      "row",
      button("Read it", read),
      !isOgame(game) && h("label", "button", "Take it from a saved report", h("input", { type: "file", onChange })),
    ),
  );
}
