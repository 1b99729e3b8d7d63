// The figures of a scenario that a chart can vary.

import { isTable } from "../model/entered.js";
import { title, unitName } from "../ui/words.js";
import { sideFields } from "./facts.js";

/** @import { BattleField, BattleGameForm, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Keys } from "../model/entered.js" */
/** @import { Army, Scenario } from "./keys.js" */
/** @typedef {{path: string, label: string, now: number}} Varied `path` is what a sweep calls it. */

/** The keys whose text may start with a digit, and is no figure. */
const NAMES = ["name", "fleet", "coordinates"];

const SCALES = { "%": 0.01, k: 1e3, m: 1e6, b: 1e9 };

/** About what a number is that was typed as `1.500`, `1 000`, `12k` or `30%`. It only suggests a range. @param {unknown} value */
function roughly(value) {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  const [, digits, scale] = /^(\d[\d.,\s'_]*)([%kmb]?)n?$/.exec(value.trim().toLowerCase()) ?? [];
  const plain = scale ? digits : digits?.replace(/[.,\s'_](?=\d{3}(\D|$))/g, "");
  return digits ? Number.parseFloat(plain.replace(",", ".")) * (Reflect.get(SCALES, scale) ?? 1) : undefined;
}

/** Each number outside the lists, with its key. @param {Keys} keys @returns {[string, number][]} */
function numbersIn(keys, prefix = "") {
  return Object.entries(keys).flatMap(([key, value]) => {
    if (isTable(value)) return numbersIn(value, `${prefix}${key}.`);
    const number = NAMES.includes(key) ? undefined : roughly(value);
    return number === undefined ? [] : [[prefix + key, number]];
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
