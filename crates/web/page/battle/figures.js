// The figures of a scenario that a chart can vary.

import { title, unitName } from "../dom.js";
import { isTable } from "./keys.js";
import { sideFields } from "./readings.js";

/** @import { BattleField, BattleGameForm, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Army, Keys, Scenario } from "./keys.js" */
/** @typedef {{path: string, label: string, now: number}} Varied `path` is what a sweep calls it. */

/** Each number outside the lists, with its key. @param {Keys} keys @returns {[string, number][]} */
function numbersIn(keys, prefix = "") {
  return Object.entries(keys).flatMap(([key, value]) => {
    if (typeof value === "number") return [[prefix + key, value]];
    return isTable(value) ? numbersIn(value, `${prefix}${key}.`) : [];
  });
}

/** @param {Keys} keys @param {string[]} owners The names that lead to them. @param {BattleField[]} fields @returns {Varied[]} */
function figuresIn(keys, owners, fields) {
  return numbersIn(keys).map(([key, now]) => {
    const own = fields.find((field) => field.key === key)?.label ?? title(key.replaceAll(".", " "));
    return { path: [...owners, key].join("."), label: [...owners.map(unitName), own].join(" › "), now };
  });
}

/** @param {Scenario} scenario @param {BattleGameForm} game @param {UnitSheetAnswer["units"]} rows They tell apart groups of one name. */
export function figuresOf(scenario, game, rows) {
  const { attacker = {}, defender = {}, guesses = [], designs = [], ...top } = scenario;
  const ofGroup = [...game.group, ...game.more];
  /** @param {Army} army @param {string} name @param {Side} side @param {number} skipped The side's rows before its own. */
  const ofArmy = (army, name, side, skipped) => {
    const shown = rows.filter((row) => row.side === side).slice(skipped);
    const groups = (army.units ?? []).flatMap((group, at) =>
      figuresIn(group, [name, String(shown[at]?.name ?? group.name)], ofGroup),
    );
    return [...groups, ...figuresIn(army, [name], sideFields(game, side))];
  };
  return [
    ...ofArmy(attacker, "attacker", "attacker", 0),
    ...ofArmy(defender, "defender", "defender", 0),
    ...guesses.flatMap((guess) => ofArmy(guess, String(guess.name), "defender", rows.length)),
    ...designs.flatMap((design) => figuresIn(design, [String(design.name)], ofGroup)),
    ...figuresIn(top, [], game.top),
  ];
}
