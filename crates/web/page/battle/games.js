// What each game's form asks for. A key is a path into the scenario, with points between its steps.

/** @import { Look } from "../form.js" */
/** @typedef {Record<string, Look>} Fields */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} example
 * @property {Fields} top
 * @property {Record<string, Record<string, Fields>>} sides Each side's sections, by their headings.
 * @property {Fields} group
 * @property {Fields} more A group's rarer keys.
 * @property {object} newGroup
 */

/** @param {string} table @param {string[]} keys @param {Look} look @returns {Fields} */
const within = (table, keys, look = { usual: "0" }) =>
  Object.fromEntries(keys.map((key) => [table ? `${table}.${key}` : key, look]));

const TECH = within("tech", ["weapons", "shielding", "armour"]);
const BONUS = within("bonus", ["attack", "hull", "shield"]);
const CHASSIS =
  "fighter interceptor transport escort shuttle frigate corvette cruiser heavy-cruiser battleship destroyer".split(" ");
/** @type {Fields} */
const NAMED = { name: { kind: "text", isWide: true }, count: {} };

/** @type {Record<string, Game>} */
export const GAMES = {
  ogame: {
    name: "OGame",
    example: "ogame-raid",
    top: {
      catalogue: { choices: ["classic"], usual: "Version 7" },
      rapid_fire: { kind: "switch", usual: "true" },
      ...within("settings", ["ship_debris"], { usual: "30%" }),
      ...within("settings", ["defence_debris"], { usual: "0%" }),
      "settings.rebuild": { usual: "70%" },
      "settings.plunder": { usual: "50%" },
      "settings.moon_cap": { usual: "20%" },
      "settings.deuterium_debris": { kind: "switch" },
    },
    sides: {
      attacker: { Research: TECH },
      defender: { Research: TECH, Resources: within("resources", ["metal", "crystal", "deuterium"]) },
    },
    group: { ...NAMED, unit: { kind: "text", usual: "as named", isWide: true }, wave: { usual: "1" } },
    more: {
      ...within("tech", ["weapons", "shielding", "armour"], {}),
      ...Object.fromEntries(
        ["weapon", "shield", "hull", "cargo"].map((key) => [`bonus.${key}`, { label: `+% ${key}`, usual: "0" }]),
      ),
    },
    newGroup: { unit: "cruiser", count: 10 },
  },
  aleryos: {
    name: "Aleryos",
    example: "aleryos-ambush",
    top: { targeting: { choices: ["ground"], usual: "Space" }, max_rounds: { usual: "8" } },
    sides: {
      attacker: { "Research, in percent": BONUS },
      defender: { "Research, in percent": BONUS, Docks: { dock_protection: { label: "Protection", usual: "0%" } } },
    },
    group: {
      ...NAMED,
      hull: {},
      shield: { usual: "0" },
      shots: { usual: "1" },
      damage: { label: "Damage a shot" },
      attack: { label: "or in all" },
      cost: {},
      chassis: { choices: CHASSIS, usual: "None", isWide: true },
      chassis_mass: {},
      component_mass: { label: "Components" },
    },
    more: {
      kind: { choices: ["civilian", "defence", "aegis"], usual: "Ship" },
      total_mass: {},
      dodge: { label: "Own dodge" },
      "critical.chance": { label: "Critical chance" },
      "critical.multiplier": {},
      design: { choices: ["catalogue", "legacy"], usual: "Player" },
      weight: { usual: "1" },
      wave: { usual: "1" },
      monarch: { kind: "switch" },
    },
    newGroup: { count: 10, hull: 1000, damage: 100 },
  },
  ferion: {
    name: "Ferion",
    example: "ferion-invasion",
    top: { log_base: { usual: "e" }, order: { choices: ["sides", "interleaved"], usual: "Not known" } },
    sides: {
      attacker: { Ministers: within("ministers", ["vesper", "orin", "olyx"], { kind: "switch" }) },
      defender: {
        Ministers: within("ministers", ["bonucus"], { kind: "switch" }),
        Planet: {
          "planet.attack_ships": { label: "Attack" },
          ...within("planet", ["shields", "energy", "troops", "population", "buildings"], {}),
          "planet.defence_buildings": { label: "Defences" },
        },
      },
    },
    group: {
      ...NAMED,
      attack_ships: { label: "Against ships", usual: "0" },
      attack_planets: { label: "Against planets", usual: "0" },
      shields: { usual: "0" },
      hit_points: {},
      health: { label: "Health %", usual: "100" },
      cost: {},
    },
    more: { wave: { usual: "1" } },
    newGroup: { count: 10, attack_ships: 100, hit_points: 500 },
  },
};
