// What stands beside a replay's picture: its key, each side's figures, the spoils, and the game's own sums.

import { foldout } from "../ui/controls.js";
import { h, table } from "../ui/dom.js";
import { figure, percent, title } from "../ui/words.js";
import { INKS } from "./scene.js";
import { COLOURS, icon } from "./shapes.js";
import { CRITICAL, DODGED, SIDES, STOPPED } from "./timeline.js";

/** @import { PlanetState, ReportedBattle, Side, Spoils } from "../../types/questions.js" */
/** @import { Field } from "./timeline.js" */

/** @param {Field} field */
function planetRows({ wave, planet: now }) {
  if (!wave.planet || !now) return [];
  const { before } = wave.planet;
  const parts = /** @type {(keyof PlanetState)[]} */ (Object.keys(before));
  return parts.filter((part) => before[part] > 0).map((part) => [title(part), figure(before[part]), figure(now[part])]);
}

/** It is also the key to the ships. @param {Field} field @param {Side} side */
export function sideTable(field, side) {
  const squads = [...field.squads.entries()].filter(([, own]) => own.side === side && own.squad.count > 0);
  const rows = squads.map(([at, { name, squad, emblem }]) => [
    [icon(emblem, side), name + (squad.is_docked ? " (docked)" : "")],
    figure(squad.count),
    figure(field.alive[at]),
  ]);
  return table(
    [field.report.players[side], "Start", "Left"],
    side === "defender" ? [...rows, ...planetRows(field)] : rows,
  );
}

/** The marks that this battle has. @param {ReportedBattle} report */
export function keyView({ waves }) {
  const kinds = new Set(waves.flatMap(({ events }) => (events ?? []).map(([kind]) => kind)));
  const squads = waves.flatMap(({ groups }) => [...groups.attacker, ...groups.defender]);
  const hasPlanet = Boolean(waves[0].planet);
  const ring = "M9 0A9 9 0 1 1 0 -9";
  const line = "M-11 0H11";
  /** @type {[boolean, string, Record<string, string | number>][]} */
  const marks = [
    [kinds.size > 0, "A shot, in its ship's colour", { d: line, stroke: COLOURS.attacker[0], "stroke-width": 1.5 }],
    [kinds.has(CRITICAL), "A critical hit", { d: line, stroke: INKS.critical, "stroke-width": 3.5 }],
    [
      kinds.has(DODGED) || kinds.has(STOPPED),
      "Dodged or stopped",
      { d: line, stroke: INKS.miss, "stroke-dasharray": "4 4" },
    ],
    [kinds.size > 0 && squads.some((it) => it.full_shield > 0), "Shield", { d: ring, stroke: INKS.shield }],
    [kinds.size > 0, "Hull left", { d: "M-9 0H5", stroke: INKS.hull, "stroke-width": 3 }],
    [true, "Destroyed", { d: "M10 0L-8 7L-4 0L-8 -7z", fill: INKS.wreck }],
    [hasPlanet, "The planet's energy", { d: ring, stroke: INKS.shield, "stroke-width": 3 }],
    [hasPlanet, "Its troops", { d: ring, stroke: INKS.hull, "stroke-width": 3 }],
  ];
  const items = marks.map(([isUsed, meaning, path]) => {
    const symbol = h(
      "svg",
      { className: "icon", viewBox: "-13 -13 26 26", "aria-hidden": true },
      h("path", { fill: "none", ...path }),
    );
    return isUsed && h("li", {}, symbol, meaning);
  });
  return h("ul", { className: "key", "aria-label": "Key" }, items);
}

const RESOURCES = ["metal", "crystal", "deuterium"];

/** @param {number[]} amounts */
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** @param {Spoils} spoils */
export function spoilsView(spoils) {
  const { plunder, debris, lost, fuel, reaped, repairable } = spoils;
  /** @param {string} name @param {number[]} amounts */
  function byResource(name, amounts) {
    const parts = RESOURCES.map((resource, at) => `${figure(amounts[at])} ${resource}`);
    return [[name, h("small", "faint parts", parts.join(", "))], figure(sum(amounts))];
  }
  /** @type {[string, number][]} */
  const others = [
    ["Debris that its reapers take", reaped.attacker],
    ["Wrecks that it can repair", repairable.attacker],
    ["Fuel", -fuel],
    ["Ships lost", -lost.attacker],
  ];
  const profit = sum([...plunder, ...debris, ...others.map(([, amount]) => amount)]);
  const rows = [
    byResource("Plunder", plunder),
    byResource("Debris", debris),
    ...others.filter(([, amount]) => amount !== 0).map(([name, amount]) => [name, figure(amount)]),
    ["Profit, with debris", h("b", {}, figure(profit))],
  ];
  const recyclers = Math.ceil(sum(debris) / spoils.recycler_hold);
  const about = `The defender loses ${figure(lost.defender)}. The debris takes ${figure(recyclers)} × Recycler, and the chance of a moon is ${percent(spoils.moon_chance)}.`;
  return h("div", "stack spoils", table(["The attacker's spoils", "In all"], rows), h("p", "faint", about));
}

/** Each round as the game's own reports sum it up, if they do. @param {ReportedBattle} report */
export function totalsView({ waves, players, round_name: roundName }) {
  const rows = waves.flatMap((wave, at) =>
    wave.rounds.flatMap(({ round, fire }) =>
      SIDES.flatMap((side) => {
        const { shots, strength, absorbed } = fire[side];
        if (typeof strength !== "number" || typeof absorbed !== "number") return [];
        const when = waves.length > 1 ? `${round} of wave ${at + 1}` : `${round}`;
        return [[when, players[side], ...[shots, strength, Math.round(absorbed)].map(figure)]];
      }),
    ),
  );
  const heading = [title(roundName), "Side", "Shots", "Strength", "Absorbed by the enemy's shields"];
  return rows.length > 0 && foldout("The figures of the game's own report", table(heading, rows, "ll"));
}
