// What OGame's raid costs and brings beyond the battle: the flight, what is saved of the wrecks, and each ally's part.

import { h, table } from "../ui/dom.js";
import { clock, percent, short, title } from "../ui/words.js";
import { SIDES } from "./facts.js";

/** @import { AllyOdds, RaidFlight, SpoilsOdds } from "../../types/questions.js" */

const HOUR_SECONDS = 3600;

export const NO_FUEL =
  "No fuel is counted. For that, enter both sides' coordinates under “Class and place”, and the attacker's drives under “Holds and drives”.";

/** @param {RaidFlight | null | undefined} flight */
export function profitLabel(flight) {
  return flight ? "Profit after fuel, with debris" : "Profit, with debris";
}

/** @param {SpoilsOdds} spoils */
function flightView({ flight, attacker_profit: profit }) {
  if (!flight) return h("p", "faint", NO_FUEL);
  const hoursAway = (2 * Math.max(flight.seconds, 1)) / HOUR_SECONDS;
  const way = `The flight takes ${clock(flight.seconds)} each way, and ${short(flight.fuel)} deuterium in all.`;
  return h("p", {}, `${way} After that fuel, the profit is ${short(profit.mean / hoursAway)} an hour.`);
}

/** @param {SpoilsOdds} spoils */
function rareSentences({ reaped, repairable, moon_destroyed: destroyed, deathstars_backfire: backfire }) {
  const ofSides = SIDES.flatMap((side) => [
    reaped[side] > 0 && `The ${side}'s reapers take ${short(reaped[side])} of the debris at once.`,
    repairable[side] > 0 && `The ${side} can repair ships worth ${short(repairable[side])} from its wreck field.`,
  ]);
  const ofMoon =
    destroyed + backfire > 0 &&
    `A mission to destroy the moon succeeds ${percent(destroyed)} of the time, and loses the whole fleet
    ${percent(backfire)} of the time. That loss is not in the profit.`;
  return [...ofSides, ofMoon].filter((sentence) => sentence !== false);
}

/** @param {SpoilsOdds} spoils */
export function raidView(spoils) {
  return [flightView(spoils), ...rareSentences(spoils).map((sentence) => h("p", {}, sentence))];
}

/** A table for each side that has allies. @param {AllyOdds[]} fleets */
export function alliesTables(fleets) {
  /** @type {[string, (ally: AllyOdds) => string][]} */
  const ofFlight = [
    ["Flight", ({ flight }) => (flight ? clock(flight.seconds) : "Not known")],
    ["Fuel", ({ flight }) => (flight ? short(flight.fuel) : "Not known")],
  ];
  return SIDES.map((side) => {
    const allies = fleets.filter((ally) => ally.side === side);
    /** @type {typeof ofFlight} */
    const columns = [["Value lost", (ally) => short(ally.value_lost)]];
    if (allies.some((ally) => ally.flight)) columns.push(...ofFlight);
    if (side === "attacker") columns.push(["Plunder", (ally) => short(ally.plunder)]);
    const rows = allies.map((ally) => [ally.name, ...columns.map(([, cell]) => cell(ally))]);
    const heading = [`${title(side)}s`, ...columns.map(([name]) => name)];
    return rows.length > 0 && h("div", "allies", table(heading, rows));
  });
}
