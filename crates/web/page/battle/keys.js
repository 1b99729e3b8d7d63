// A scenario as the keys of its file, and a field for each. Only the engine knows what they may hold.

import { isTable, valueAt } from "../model/entered.js";
import { field } from "../ui/field.js";
import { fold } from "../ui/words.js";

/** @import { BattleField } from "../../types/questions.js" */
/** @import { Entry, Keys } from "../model/entered.js" */
/** @import { Look } from "../ui/field.js" */
/** @typedef {Keys & {units?: Keys[]}} Army A side, or a guess at the defender. */
/** @typedef {Keys & {attacker?: Army, defender?: Army, guesses?: Army[], designs?: Keys[], shipyard?: Keys}} Scenario */

const LISTS = ["units", "guesses", "designs", "earlier_battles", "hits", "players", "planets", "fleets", "orders"];

/** The tables whose keys are the player's own names. */
const BY_NAME = ["components", "sent", "survivors"];

/** The switches for which "not known" is not the same as off. */
const OPEN_SWITCHES = ["retreats"];

/** The shares that have no usual value to show it by. */
const SHARES = ["dodge", "critical.chance"];

/** @type {[string, string][]} */
const ON_OR_OFF = [
  ["true", "On"],
  ["false", "Off"],
];

const SCALES = { "%": 0.01, k: 1e3, m: 1e6, b: 1e9 };

/** About what a number is that was typed as `1.500`, `1 000`, `12k` or `30%`. No answer rests on it. @param {unknown} value */
export function roughly(value) {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  const [, digits, scale] = /^(\d[\d.,\s'_]*)([%kmb]?)n?$/.exec(value.trim().toLowerCase()) ?? [];
  if (!digits || digits.includes("..")) return undefined;
  const plain = scale ? digits : digits.replace(/[.,\s'_](?=\d{3}(\D|$))/g, "");
  return Number.parseFloat(plain.replace(",", ".")) * (Reflect.get(SCALES, scale) ?? 1);
}

/** Spells each key as the forms do, and makes a list of a lone entry. @param {unknown} value @returns {unknown} */
export function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([typed, own]) => {
    const key = typed.trim().toLowerCase().replace(/[ -]/g, "_");
    if (BY_NAME.includes(key) && isTable(own) && !("name" in own)) return [key, own];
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

/** A table of amounts or a range, as it is typed into one field. @param {unknown} value @returns {unknown} */
export function asTyped(value) {
  if (Array.isArray(value) && value.length === 2 && !value.some(isTable)) return value.join("..");
  if (!isTable(value) || Object.values(value).some(isTable)) return value;
  return Object.entries(value)
    .map(([name, amount]) => `${name} = ${asTyped(amount)}`)
    .join(", ");
}

/** What a field shows. @param {unknown} keys @param {BattleField} field */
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
  return asTyped(valueAt(keys, steps));
}

/** @param {BattleField} field @returns {Look} */
function lookOf({ key, label, kind, usual, choices }) {
  if (OPEN_SWITCHES.includes(key)) return { label, choices: ON_OR_OFF, usual: "Not known", isWide: true };
  if (kind === "choice") return { label, choices, usual: usual ?? "None", isWide: true };
  if (kind === "switch" || kind === "member") return { label, kind: "switch" };
  if (kind === "text") return { label, kind, isWide: true };
  return { label, kind: usual?.endsWith("%") || SHARES.includes(key) ? "share" : undefined };
}

/** One of a game's fields. @param {Entry} table @param {BattleField} own @param {unknown} usual What it means when it is empty. */
export function gameField(table, own, usual = own.usual) {
  const steps = own.key.split(".");
  const look = lookOf(own);
  const value = get(table.value, own) ?? (look.kind === "switch" ? usual : undefined);
  look.isWide ||= /[a-z]{2}/i.test(String(value ?? "")) && look.kind === undefined;
  if (own.kind !== "member")
    return field(table.at(...steps), { ...look, value, usual: usual?.toString() ?? look.usual });
  const list = table.at(...steps.slice(0, -1));
  const others = () => listOf(list.value).filter((name) => fold(name) !== fold(steps.at(-1)));
  return field(table.at(...steps), {
    ...look,
    value,
    onChange: (isOn) => list.set(isOn ? [...others(), steps.at(-1)] : others()),
  });
}
