// What an answer says beside its figures.

import { h } from "../ui/dom.js";
import { OPEN_RULES } from "./readings.js";

/** What the other readings of the game's open rules would do. @param {string[]} sentences @param {string} lead */
export function openRules(sentences, lead = OPEN_RULES) {
  const items = sentences.map((sentence) => h("li", {}, sentence));
  return items.length > 0 && h("div", "doubt readings", h("p", {}, lead), h("ul", {}, items));
}

/** Why an answer is hopeless, and what it had to assume. @param {{why?: string | null, assumptions?: string[]}} answer */
export function causes({ why, assumptions = [] }) {
  return [why && h("p", "why", why), ...assumptions.map((assumption) => h("p", "doubt", assumption))];
}
