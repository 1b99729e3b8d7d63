// The figures of a scenario that a chart can vary.

import { isTable } from "../model/entered.js";
import { title, unitName } from "../ui/words.js";
import { sideFields } from "./facts.js";
import { listOf, roughly } from "./keys.js";

/** @import { BattleField, BattleGameForm, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Keys } from "../model/entered.js" */
/** @import { Army, Scenario } from "./keys.js" */
/** @typedef {{path: string, label: string, now: number, values?: string}} Varied `path` is what a sweep calls it. */

/** The keys whose text may start with a digit, and is no figure. */
const NAMES = ["name", "fleet", "coordinates", "components"];

/** Each number outside the lists, with its key. @param {Keys} keys @returns {[string, number][]} */
function numbersIn(keys, prefix = "") {
  return Object.entries(keys).flatMap(([key, value]) => {
    if (isTable(value) && key !== "components") return numbersIn(value, `${prefix}${key}.`);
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

/** The chassis and each component of a ship that is put together in the shipyard. @param {Keys} group @param {string[]} owners @param {Scenario} scenario @returns {Varied[]} */
function partsIn(group, owners, { shipyard }) {
  const [chassis, components] = [shipyard?.chassis, shipyard?.components].map((list) =>
    listOf(list)
      .filter(isTable)
      .map(({ name }) => String(name)),
  );
  if (!group.components) return [];
  /** @param {string} key @param {string} label @param {string} values */
  const varied = (key, label, values) => ({
    path: [...owners, key].join("."),
    label: [...owners.map(unitName), label].join(" › "),
    now: 0,
    values,
  });
  return [
    varied("chassis", "Chassis", chassis.join(",")),
    ...components.map((name) => varied(`components.${name}`, name, "0..3")),
  ];
}

/** @param {Scenario} scenario @param {BattleGameForm} game @param {UnitSheetAnswer["units"]} rows They tell apart groups of one name. */
export function figuresOf(scenario, game, rows) {
  const { attacker = {}, defender = {}, guesses = [], designs = [], ...top } = scenario;
  const ofGroup = [...game.group, ...game.more];
  /** @param {Army} army @param {string} name @param {Side} side @param {number} skipped The side's rows before its own. */
  const ofArmy = (army, name, side, skipped) => {
    const shown = rows.filter((row) => row.side === side).slice(skipped);
    const groups = (army.units ?? []).flatMap((group, at) => {
      const owners = [name, String(shown[at]?.name ?? group.name)];
      return [...figuresIn(group, owners, ofGroup), ...partsIn(group, owners, scenario)];
    });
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
