// A pasted report, fleet list or spreadsheet, read into the scenario.

import { ask, mistakeOf } from "../api.js";
import { button, foldout, h } from "../dom.js";
import { Form } from "../form.js";
import { isOgame } from "./ogame.js";

/** @import { BattleGameForm, BattleImportAnswer, Side } from "../../types/questions.js" */
/** @import { Entry } from "../field.js" */
/** @import { Scenario } from "./keys.js" */

const REPORT_SAMPLE =
  "All the text of a report, in any of the game's languages.\nOr a combat report's JSON, or serverData.xml.";
const FLEET_SAMPLE = "The fleet screen's API 2, or a list:\nCruiser 250\nWeapons Technology 12";

/** What a combat report's losses were like. @param {BattleImportAnswer} imported */
export function luckOf({ fought }) {
  return (fought?.luck ?? []).map(({ side, lost, expected, luckier_than: share }) => {
    const [real, usual] = [lost, expected].map((value) => Math.round(value).toLocaleString("en"));
    const rank = `${share < 0.5 ? "unluckier" : "luckier"} than ${Math.round(100 * Math.max(share, 1 - share))}%`;
    return h("p", "", `The ${side} lost ${real}, and loses ${usual} on average. That is ${rank} of battles.`);
  });
}

/** Puts a text's groups into a scenario. @param {Scenario | undefined} scenario @param {string} text @param {Side} [side] */
export async function importInto(scenario, text, side) {
  const imported = await ask("battle/import", { text, side, scenario });
  const lacksResearch = imported.sides.some((it) => it.side === "defender" && it.unseen.includes("research"));
  if (!lacksResearch || !scenario?.defender?.tech) return imported;
  // The levels in the form are those of the last defender, who may be anybody.
  const defender = { ...scenario.defender, tech: undefined };
  return ask("battle/import", { text, side, scenario: { ...scenario, defender } });
}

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

/** @param {BattleGameForm} game @param {Scenario} scenario @param {Side} side @param {(imported: BattleImportAnswer) => unknown} onRead */
export function pasteBox(game, scenario, side, onRead) {
  const { summary, sample } = wordsFor(game, side);
  const notices = h("div", "stack");
  const form = new Form(notices);
  /** @type {Record<string, Entry>} */
  const entries = {};
  const read = () =>
    importInto(scenario, String(entries.text ?? ""), side).then(onRead, (thrown) => form.show(mistakeOf(thrown)));
  const box = form.field(entries, "text", { label: `The ${side}'s text`, kind: "area", rows: 4, usual: sample });
  box.onpaste = () => setTimeout(read);
  return foldout(summary, box, notices, h("div", "row", button("Read it", read)));
}
