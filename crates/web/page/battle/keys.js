// A scenario as the keys of its file. Only the server knows what they may hold.

import { fold } from "../field.js";

/** @import { BattleField } from "../../types/questions.js" */
/** @typedef {Record<string, unknown>} Keys */
/** @typedef {Keys & {units?: Keys[]}} Army A side, or a guess at the defender. */
/** @typedef {Keys & {attacker?: Army, defender?: Army, guesses?: Army[], designs?: Keys[]}} Scenario */

const LISTS = ["units", "guesses", "designs"];

/** @param {unknown} value @returns {value is Keys} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Spells each key as the forms do, and makes a list of a lone entry. @param {unknown} value @returns {unknown} */
function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([typed, own]) => {
    const key = typed.trim().toLowerCase().replace(/[ -]/g, "_");
    return [key, tidy(LISTS.includes(key) ? [own].flat() : own)];
  });
  return Object.fromEntries(entries);
}

/** The entries of a key that holds a list, one entry or nothing. @param {unknown} value @returns {unknown[]} */
export function listOf(value) {
  return [value ?? []].flat();
}

/** A copy of the keys, if they have the shape that a form needs. @param {unknown} given @returns {Scenario | undefined} */
export function asScenario(given) {
  const keys = tidy(given);
  if (!isTable(keys)) return undefined;
  const armies = [keys.attacker ?? {}, keys.defender ?? {}, ...listOf(keys.guesses)];
  const fits = armies.every((army) => isTable(army) && listOf(army.units).every(isTable));
  return fits && listOf(keys.designs).every(isTable) ? keys : undefined;
}

/** @param {unknown} keys @param {string[]} steps */
export function valueAt(keys, steps) {
  return steps.reduce((table, step) => (isTable(table) ? table[step] : undefined), keys);
}

/** A table goes when its last key does. @param {Keys} keys @param {string[]} steps @param {unknown} value */
export function setAt(keys, [key, ...deeper], value) {
  let whole = value;
  if (deeper.length > 0) {
    const table = isTable(keys[key]) ? keys[key] : {};
    setAt(table, deeper, value);
    whole = Object.keys(table).length > 0 ? table : undefined;
  }
  if (whole === undefined) delete keys[key];
  else keys[key] = whole;
}

/** What a field shows. A cost in several resources is shown as their sum. @param {Keys | undefined} keys @param {BattleField} field */
export function get(keys, { key, kind }) {
  const steps = key.split(".");
  if (kind === "member") {
    const list = valueAt(keys, steps.slice(0, -1));
    return list === undefined
      ? undefined
      : listOf(list)
          .map(fold)
          .includes(fold(steps.at(-1)));
  }
  const value = valueAt(keys, steps);
  if (key !== "cost" || !isTable(value)) return value;
  return Object.values(value)
    .map(Number)
    .reduce((sum, part) => sum + part, 0);
}

/** @param {Keys} keys @param {BattleField} field @param {unknown} value */
export function set(keys, { key, kind }, value) {
  const steps = key.split(".");
  if (kind !== "member") return setAt(keys, steps, value);
  const member = steps.pop();
  const others = listOf(valueAt(keys, steps)).filter((name) => fold(name) !== fold(member));
  setAt(keys, steps, value ? [...others, member] : others);
}
