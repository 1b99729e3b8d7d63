// A campaign as the keys of its file: its places, and the names by which its entries refer to each other.

import { listOf, tidy } from "../battle/keys.js";
import { Entry, isTable } from "../model/entered.js";
import { fold } from "../ui/words.js";

/** @import { Keys } from "../model/entered.js" */
/** @typedef {"players" | "designs" | "planets" | "fleets" | "orders"} List */
/** @typedef {Keys & {[Key in List]?: Keys[]}} Campaign */
/** @typedef {{campaign: Campaign | string, seed: number, trial?: number}} State The campaign is a text while it is edited as one. */

/** @type {Entry<State>} */
export const state = new Entry("campaign");
export const campaignEntry = state.at("campaign");

/** @type {List[]} */
const LISTS = ["players", "designs", "planets", "fleets", "orders"];
const VERBS = ["move", "attack"];

/** Two or three, from "3:4" or from a name with them at its end, as in "Outpost (3:4)". @param {unknown} place */
export function coordinatesOf(place) {
  const found = /(?:^|[([])\s*(-?\d+(?:\s*[:,]\s*-?\d+){1,2})\s*[)\]]?$/.exec(String(place).trim());
  return found?.[1].split(/[:,]/).map(Number);
}

/** Where a planet's name or some coordinates are. @param {Campaign} campaign @param {unknown} place */
export function locate({ planets = [] }, place) {
  const planet = planets.find(({ name }) => fold(name) === fold(place));
  return coordinatesOf(planet ? planet.at : place);
}

/** @param {Keys} order */
export function verbOf(order) {
  return "attack" in order ? "attack" : "move";
}

/** `[3, 4]` is one place, and is then written "3:4". @param {unknown} places @returns {unknown} */
function spelledOut(places) {
  if (!Array.isArray(places)) return places;
  return places.length > 0 && places.every((it) => typeof it === "number") ? places.join(":") : places.map(spelledOut);
}

/** An order to both move and attack is two, in the sequence in which they are written. @param {Keys} order @param {string[]} verbs */
function singleOrders({ move, attack, ...others }, verbs) {
  const places = { move, attack };
  return verbs.map((verb) => ({ ...others, [verb]: spelledOut(Reflect.get(places, verb)) }));
}

/** A copy of the keys as the fields hold them, if they can. @param {unknown} given @returns {Campaign | undefined} */
export function asCampaign(given) {
  const keys = tidy(given);
  if (!isTable(keys) || !LISTS.every((list) => listOf(keys[list]).every(isTable))) return undefined;
  const campaign = /** @type {Campaign} */ (keys);
  if (!(campaign.fleets ?? []).every((fleet) => listOf(fleet.units).every(isTable))) return undefined;
  for (const entry of [...(campaign.planets ?? []), ...(campaign.fleets ?? [])]) entry.at = spelledOut(entry.at);
  campaign.orders = campaign.orders?.flatMap((order) => {
    const verbs = Object.keys(order).filter((key) => VERBS.includes(key));
    return verbs.length > 0 ? singleOrders(order, verbs) : [order];
  });
  return campaign;
}

/** The keys of each list that can hold the name of an entry of another. @type {{[Key in List]?: [List, string][]}} */
const REFERENCES = {
  players: [
    ["planets", "owner"],
    ["fleets", "owner"],
  ],
  designs: [["fleets", "units"]],
  planets: [
    ["fleets", "at"],
    ["orders", "move"],
    ["orders", "attack"],
  ],
  fleets: [["orders", "fleet"]],
};

/** With another name for one entry, and for all that refers to it. @param {Campaign} campaign @param {List} list @param {number} index @param {string} name */
export function renamed(campaign, list, index, name) {
  const next = structuredClone(campaign);
  const entry = next[list]?.[index] ?? {};
  const old = fold(entry.name);
  /** @param {unknown} value @returns {unknown} */
  function follow(value) {
    if (Array.isArray(value)) return value.map(follow);
    if (isTable(value)) return { ...value, name: follow(value.name) };
    return fold(value) === old ? name : value;
  }
  entry.name = name;
  for (const [others, key] of REFERENCES[list] ?? []) {
    for (const other of next[others] ?? []) if (key in other) other[key] = follow(other[key]);
  }
  return next;
}

/** Without one entry. A fleet takes its orders with it, and what was at a planet stays at its coordinates. @param {Campaign} campaign @param {List} list @param {number} index */
export function without(campaign, list, index) {
  const { name, at } = campaign[list]?.[index] ?? {};
  const next = list === "planets" && at ? renamed(campaign, list, index, String(at)) : { ...campaign };
  next[list] = next[list]?.toSpliced(index, 1);
  if (list === "fleets") next.orders = next.orders?.filter((order) => fold(order.fleet) !== fold(name));
  return next;
}
