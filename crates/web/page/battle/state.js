// What a player has entered for one game's battle, and the scenarios that follow from it.

import { Entry, isSame, isTable, valueAt, withValue } from "../model/entered.js";
import { figure, fold } from "../ui/words.js";
import { SIDES } from "./facts.js";
import { roughly } from "./keys.js";

/** @import { Side } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Keys } from "../model/entered.js" */
/** @import { Scenario } from "./keys.js" */
/**
 * The tools keep their fields under keys of their own.
 * @typedef {object} Battle
 * @property {Scenario | string} scenario Its counts are the ships that are owned. It is a text while it is edited as one.
 * @property {number} seed
 * @property {boolean} [unseen_as_empty]
 * @property {{[Key in Side]?: Keys}} [sent] For a side that holds ships back, how many of each group fight.
 * @property {Scenario} [example] The one that it began as, so that a paste can tell what the player never entered.
 * @property {Mistake[]} [notes] What the last paste said beside its figures.
 */

const SEEDS = 1e6;

/** @param {string} rules @returns {Entry<Battle>} */
export function battleOf(rules) {
  return new Entry(`battle/${rules}`);
}

export function newSeed() {
  return Math.floor(Math.random() * SEEDS);
}

/** Puts another battle in place of this one. The tools keep their settings. @param {Entry<Battle>} state @param {Omit<Battle, "seed">} battle */
export function replaceBattle(state, battle) {
  const { scenario, unseen_as_empty, sent, example, notes, ...settings } = state.keys;
  state.set({ seed: newSeed(), ...settings, ...battle });
}

/** Another battle, with the shipyard that the player has entered unless it has its own. @template {{scenario: Scenario}} T @param {T} next @param {Battle} last */
export function withOwnShipyard(next, { scenario, example }) {
  const shipyard = typeof scenario === "string" ? undefined : scenario.shipyard;
  if (!shipyard || next.scenario.shipyard || isSame(shipyard, example?.shipyard)) return next;
  return { ...next, scenario: { ...next.scenario, shipyard } };
}

/** What a group is called in `sent`. @param {Keys} group */
export function sentKey({ name, wave = 1, fleet = "" }) {
  return [name, wave, fleet].map(fold).join(" ");
}

/** A guess that was just added would stand for an empty planet, so it counts only once it says something. @param {Keys} guess */
function counts({ is_new: isNew, name, units, ...others }) {
  return !isNew || [units ?? []].flat().length + Object.keys(others).length > 0;
}

/** @param {Scenario} scenario @returns {Scenario} */
export function withGuessesThatCount({ guesses: all = [], ...others }) {
  const guesses = all.filter(counts).map(({ is_new, ...guess }) => guess);
  return guesses.length > 0 ? { ...others, guesses } : others;
}

/** With all the ships that are owned, as a file would have it. @param {Battle} battle */
export function owned({ scenario }) {
  return typeof scenario === "string" ? scenario : withGuessesThatCount(scenario);
}

/** With the ships that are sent. @param {Battle} battle @returns {Scenario | string} */
export function fought(battle) {
  const scenario = owned(battle);
  if (typeof scenario === "string") return scenario;
  const sides = SIDES.flatMap((side) => {
    const sent = battle.sent?.[side];
    const units = scenario[side]?.units?.map((group) => ({ ...group, count: sent?.[sentKey(group)] ?? group.count }));
    return sent && units ? [[side, { ...scenario[side], units }]] : [];
  });
  return { ...scenario, ...Object.fromEntries(sides) };
}

/** A doubt for each group of which more are sent than are owned. @param {Battle} battle @returns {Mistake[]} */
export function notOwned({ scenario, sent }) {
  return SIDES.flatMap((side) =>
    (typeof scenario === "string" ? [] : (scenario[side]?.units ?? [])).flatMap((group) => {
      const [have, send] = [group.count, sent?.[side]?.[sentKey(group)]].map(roughly);
      if (have === undefined || send === undefined || send <= have) return [];
      const message = `You have only ${figure(have)}. These odds are for ${figure(send)}, so you must build the rest first.`;
      return [{ message, path: ["sent", side, sentKey(group)] }];
    }),
  );
}

/** The keys that every question about the battle has. @param {Battle} battle @param {Scenario | string} scenario */
export function battleKeys(battle, scenario = fought(battle)) {
  return { scenario, seed: battle.seed, unseen_as_empty: battle.unseen_as_empty ?? false };
}

/** A mistake in the scenario that was fought, at the entry that it came from. @param {Battle} battle @param {Mistake} mistake @returns {Mistake} */
export function atEntry({ scenario, sent }, mistake) {
  const { path = [] } = mistake;
  const [, owner, next, , key] = path;
  if (typeof scenario === "string") return mistake;
  if (owner === "guesses" && typeof next === "number") {
    const guesses = scenario.guesses ?? [];
    return { ...mistake, path: path.with(2, guesses.indexOf(guesses.filter(counts)[next])) };
  }
  const group = key === "count" && valueAt(scenario, path.slice(1, 4));
  const entry = isTable(group) ? [owner, sentKey(group)] : [];
  return isTable(group) && valueAt(sent, entry) !== undefined ? { ...mistake, path: ["sent", ...entry] } : mistake;
}

/**
 * Sends a planned fleet, and leaves what is owned as it is.
 * @param {Omit<Battle, "seed"> & {scenario: Scenario}} battle @param {Side} side
 * @param {{name: string, count: number}[]} fleet In the order of the side's groups, and then the designs that it has none of.
 */
export function withFleet(battle, side, fleet) {
  const groups = battle.scenario[side]?.units ?? [];
  const units = [...groups, ...fleet.slice(groups.length).map(({ name }) => ({ name, count: 0 }))];
  const sent = Object.fromEntries(fleet.map(({ count }, at) => [sentKey(units[at]), count]));
  const scenario = /** @type {Scenario} */ (withValue(battle.scenario, [side, "units"], units));
  return { ...battle, scenario, sent: { ...battle.sent, [side]: sent } };
}
