// One playing of a campaign as a player knows it, and the odds of many.

import { openRules } from "../battle/notes.js";
import { condition } from "../battle/readings.js";
import { button, h, table } from "../ui/dom.js";
import { figure, interval, percent, short } from "../ui/words.js";
import { coordinatesOf } from "./keys.js";

/** @import { BattleGameForm, Outlook, PlanetView, Story } from "../../types/questions.js" */

/** @param {Story} story @param {(report: string) => void} watch */
export function newsView({ news, viewer }, watch) {
  const items = news.map(({ day, player, text, report }) =>
    h(
      "article",
      "stack news",
      h("span", "faint", `Day ${day}${viewer ? "" : `, for ${player}`}`),
      h("p", {}, text),
      report && button("Watch the battle", () => watch(report)),
    ),
  );
  return items.length > 0 ? items : h("p", "faint", "There is no news.");
}

/** @param {Story} story @returns {import("./map.js").Chart} */
export function knownChart({ players, planets, fleets }) {
  /** @param {{name: string, at: string, owner: string}} piece */
  const placed = ({ name, at, owner }) => ({ name, at: coordinatesOf(at) ?? [0, 0], player: players.indexOf(owner) });
  const afloat = fleets.filter(({ units }) => units.some(({ survivors }) => survivors > 0));
  return { players, planets: planets.map(placed), fleets: afloat.map(placed), legs: [] };
}

/** @param {PlanetView} planet */
function whenKnown({ seen, queue }) {
  if (queue) return "Today";
  return seen === null ? "The start" : `Day ${seen}`;
}

/** @param {Story} story @param {BattleGameForm} game */
export function standingView({ planets, fleets, readings, viewer }, game) {
  const planetRows = planets.map((planet) => {
    const { name, at, owner, state } = planet;
    const figures = state ? [state.energy, state.troops, state.population].map(figure) : ["?", "?", "?"];
    return [name === at ? at : `${name} (${at})`, owner, ...(viewer ? [whenKnown(planet)] : []), ...figures];
  });
  const groupRows = fleets.flatMap((fleet) =>
    fleet.units.map(({ name, survivors, count, health }) => [
      `${fleet.name}: ${name}`,
      fleet.at,
      `${figure(survivors)} of ${figure(count)}`,
      health ? `${Math.round(health)}%` : "",
    ]),
  );
  const heading = ["Planet", "Owner", ...(viewer ? ["As of"] : []), "Energy", "Troops", "Population"];
  return [
    planetRows.length > 0 && table(heading, planetRows, viewer ? "lll" : "ll"),
    groupRows.length > 0 && table(["Fleet", "Place", "Ships left", "Health"], groupRows, "ll"),
    openRules(
      readings.map((it) => `If ${condition(it.switch, game)}, the same dice give ${it.planet} to ${it.player}.`),
    ),
  ];
}

/** @param {Outlook} outlook @param {BattleGameForm} game */
export function outlookView({ planets, players, readings, idle_orders: idleOrders }, game) {
  const holders = planets.flatMap(({ name, holders }) =>
    holders.map(({ player, chance }) => [name, player, percent(chance.p), interval(chance)]),
  );
  const losses = players.map((it) => [
    it.name,
    figure(it.ships),
    figure(it.ships_lost.mean),
    short(it.value_lost.mean),
  ]);
  const doubts = readings.map(
    (it) => `If ${condition(it.switch, game)}, ${it.player} holds ${it.planet} ${percent(it.chance.p)} of the time.`,
  );
  return [
    table(["Planet", "Held at the end by", "Chance", "Range"], holders, "ll"),
    idleOrders.map((sentence) => h("p", "why", sentence)),
    table(["Player", "Ships", "Ships lost", "Value lost"], losses),
    openRules(doubts),
    h("p", "faint", "Losses are averages. Ranges are 95% confidence intervals."),
  ];
}
