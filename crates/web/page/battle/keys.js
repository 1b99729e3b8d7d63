// A scenario as the keys of its file.

import { fold } from "../form.js";

/** @import { Json } from "../dom.js" */

const LISTS = ["units", "ministers", "guesses", "designs"];

/** Spells each key as the forms do, and makes a list of a lone entry. @param {Json} value @returns {Json} */
export function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([typed, own]) => {
    const key = typed.trim().toLowerCase().replace(/[ -]/g, "_");
    return [key, tidy(LISTS.includes(key) ? [own].flat() : own)];
  });
  return Object.fromEntries(entries);
}

/** A name in a list of names counts as a switch, and a cost of several resources as their sum. @param {Json} keys @param {string[]} path @returns {Json} */
export function get(keys, [key, inner]) {
  const value = keys[key];
  if (key === "ministers") return value?.map(fold).includes(inner);
  if (key === "cost" && typeof value === "object")
    return Object.values(value).reduce((sum, part) => sum + Number(part), 0);
  return inner ? value?.[inner] : value;
}

/** A table goes when its last key does. @param {Json} keys @param {string[]} path @param {Json} value */
export function set(keys, [key, inner], value) {
  let whole = value;
  if (key === "ministers") {
    whole = [
      ...(keys[key] ?? []).filter((/** @type {string} */ name) => fold(name) !== inner),
      ...(value ? [inner] : []),
    ];
  } else if (inner) {
    whole = { ...keys[key], [inner]: value };
    if (Object.values(whole).every((own) => own === undefined)) whole = undefined;
  }
  if (whole === undefined) delete keys[key];
  else keys[key] = whole;
}

/** The figures that a sweep can vary, by their paths. @param {Json} keys @param {string[]} path @returns {[string, number][]} */
export function figuresOf(keys, path = []) {
  return Object.entries(keys ?? {}).flatMap(([key, value]) => {
    if (Array.isArray(value))
      return value.flatMap((entry) => (entry?.name ? figuresOf(entry, [...path, entry.name]) : []));
    if (typeof value === "number") return [[[...path, key].join("."), value]];
    return typeof value === "object" ? figuresOf(value, [...path, key]) : [];
  });
}
