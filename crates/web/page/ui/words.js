// Figures and names as players read them.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, signDisplay: "auto" });
const FINE = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export function figure(number) {
  return (Math.abs(number) < 1000 ? FINE : WHOLE).format(number);
}

/** A sum of which three digits are enough. @param {number} number */
export function short(number) {
  return Math.abs(number) < 100_000 ? figure(number) : SHORT.format(number);
}

/** It is 0% or 100% only if it is exactly that. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  return chance < 0.0005 ? "<0.1%" : chance >= 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** Rounded outwards. @param {{low: number, high: number}} rate */
export function interval({ low, high }) {
  return `${Math.floor(1000 * low) / 10} to ${Math.ceil(1000 * high) / 10}%`;
}

/** A time as OGame shows it, such as 1:08:01. @param {number} seconds */
export function clock(seconds) {
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...parts].join(":");
}

/** @param {number} count @param {string} noun Its plural ends in s. */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${figure(count) === "1" ? "" : "s"}`;
}

/** @param {string} key */
export function title(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** OGame's units are named by their keys. @param {string} name */
export function unitName(name) {
  return /^[a-z_]+( \((wave \d+|guessed)\))?$/.test(name) ? title(name) : name;
}

/** A name without its case, spaces, hyphens and underscores. @param {unknown} name */
export function fold(name) {
  return String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** Such as "a, b and c". @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** The first of "Stem 1", "Stem 2" and so on that is free. @param {string} stem @param {unknown[]} taken */
export function freeName(stem, taken) {
  let number = 1;
  while (taken.some((name) => fold(name) === fold(`${stem} ${number}`))) number++;
  return `${stem} ${number}`;
}
