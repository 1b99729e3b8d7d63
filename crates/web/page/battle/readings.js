// The rules that a game leaves open, in the words of its form.

import { percent } from "../ui/words.js";
import { sideFields } from "./facts.js";

/** @import { BattleField, BattleGameForm, Reading, ReportedBattle } from "../../types/questions.js" */

export const OPEN_RULES = "The game's manual leaves some rules open, and they matter here.";

/** @param {string} line As `key = value`. @param {BattleField[]} fields */
function setting(line, fields) {
  const [key, value] = line.replaceAll('"', "").split(" = ");
  const field = fields.find((it) => it.key === key.replace(/^(attacker|defender)\./, ""));
  const inWords = field?.kind === "switch" ? (value === "true" ? "on" : "off") : value.replaceAll("_", " ");
  const shown = field?.usual?.endsWith("%") ? `${100 * Number(value)}%` : inWords;
  return `“${field?.label ?? key.replaceAll("_", " ")}” is ${shown}`;
}

/** A reading's lines as a condition, such as `“Round limit” is 6`. @param {string} lines @param {BattleGameForm | undefined} game */
export function condition(lines, game) {
  const fields = game ? [...game.top, ...sideFields(game, "defender"), ...sideFields(game, "attacker")] : [];
  return lines
    .split("\n")
    .map((line) => setting(line, fields))
    .join(" and ");
}

/** A sentence for each reading. @param {Reading[]} readings @param {BattleGameForm | undefined} game @param {string} success Whose, and of what kind. */
export function readingSentences(readings, game, success = "the attacker wins") {
  return readings.map((it) => `If ${condition(it.switch, game)}, ${success} ${percent(it.win.p)} of the time.`);
}

/** What a replay says beside the battle. @param {ReportedBattle} report @param {BattleGameForm} [game] */
export function reportNotes({ why, readings }, game) {
  const untried = "This report does not say whether the rules that the game's manual leaves open matter here.";
  const sentences = readingSentences(readings ?? [], game);
  return [why ?? "", readings ? "" : untried, sentences.length > 0 ? [OPEN_RULES, ...sentences].join(" ") : ""];
}
