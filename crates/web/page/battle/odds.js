// The odds, as the page shows them.

import { chart, h, table } from "../ui/dom.js";
import { counted, interval, percent, short, title, unitName } from "../ui/words.js";
import { causes, openRules } from "./notes.js";
import { alliesTables, profitLabel, raidView } from "./raid.js";
import { readingSentences } from "./readings.js";
import { unknownsView } from "./unknowns.js";

/** @import { BattleGameForm, BattleOddsAnswer as Odds, Side, Summary, Winner } from "../../types/questions.js" */

/** @type {[Winner, string][]} */
const RESULTS = [
  ["attacker", "Win"],
  ["draw", "Draw"],
  ["defender", "Loss"],
];

/** @param {Odds} odds */
export function verdict({ outcomes: { attacker, draw, defender }, planet }) {
  if (attacker.p >= Math.max(draw.p, defender.p)) {
    return `The attacker ${planet ? "takes the planet" : "wins"} ${percent(attacker.p)} of the time`;
  }
  if (draw.p >= defender.p) return `It is a draw ${percent(draw.p)} of the time`;
  return `${planet ? "The planet holds" : "The defender wins"} ${percent(defender.p)} of the time`;
}

/** @param {Summary} summary @param {(figure: number) => string} show */
function spread({ p5, p95 }, show = short) {
  return p5 === p95 ? show(p5) : `${show(p5)} to ${show(p95)}`;
}

/** @param {Odds} odds @param {Side} side */
function survivors(odds, side) {
  const rows = odds[side].units
    .filter((group) => group.count > 0)
    .map(({ name, count, survivors }) => [unitName(name), short(count), short(survivors.mean), spread(survivors)]);
  if (side === "defender" && odds.planet) {
    const { captured: _, ...parts } = odds.planet;
    rows.push(...Object.entries(parts).map(([key, left]) => [title(key), "", short(left.mean), spread(left)]));
  }
  return rows.length > 0 && table([title(side), "Start", "Survive", "Likely range"], rows);
}

/** @param {Odds} odds */
function money({ attacker, defender, spoils }) {
  const sums = {
    "Value the attacker loses": attacker.value_lost,
    "Value the defender loses": defender.value_lost,
    Plunder: spoils?.plunder,
    Debris: spoils?.debris,
    "Recyclers needed": spoils?.recyclers,
    [profitLabel(spoils?.flight)]: spoils?.attacker_profit,
  };
  const rows = Object.entries(sums).flatMap(([name, sum]) => (sum ? [[name, short(sum.mean), spread(sum)]] : []));
  if (spoils) rows.push(["Chance of a moon", percent(spoils.moon_chance.mean), spread(spoils.moon_chance, percent)]);
  return rows.length > 0 && table(["Cost and gain", "Average", "Likely range"], rows);
}

/** @param {Odds} odds */
function guesses({ guess: worst, guesses = [], guesses_not_reached: unreached = [] }) {
  const rows = [
    ...guesses.map((it) => [it.guess ?? "", percent(it.outcomes.attacker.p)]),
    ...unreached.map((name) => [name, "Not fought"]),
  ];
  if (rows.length === 0) return [];
  return [h("p", {}, `These odds are against the worst guess, “${worst}”.`), table(["Guess", "Attacker wins"], rows)];
}

/** The verdict and the chances. @param {Odds} odds @param {BattleGameForm | undefined} game */
export function chancesView(odds, game) {
  const { outcomes, waves = [] } = odds;
  const bars = RESULTS.map(([key]) => h("span", { className: key, style: { flexGrow: 1000 * outcomes[key].p } }));
  const chances = RESULTS.map(([key, name]) => {
    const rate = outcomes[key];
    return h("p", key, h("span", "faint", name), h("b", {}, percent(rate.p)), h("span", "faint", interval(rate)));
  });
  const ofWaves = waves.map((won, at) => `Wave ${at + 1} wins its own battle ${percent(won.p)} of the time.`);
  return [
    h("h2", "verdict", verdict(odds)),
    h("div", "bar", bars),
    h("div", "figures", chances),
    ...causes(odds),
    odds.unknowns && unknownsView(odds.unknowns, game),
    openRules(readingSentences(odds.readings, game)),
    ...guesses(odds),
    h("p", {}, ofWaves.join(" ")),
  ];
}

/** What it costs. @param {Odds} odds @param {BattleGameForm | undefined} game */
export function lossesView(odds, game) {
  const length = counted(odds.rounds.mean, game?.round_name ?? "round");
  const working = [
    `These figures are from ${counted(odds.runs, "battle")} with the seed ${odds.seed}.`,
    `A battle lasts ${length} on average. Nine battles in ten end within the likely range.`,
    "The range under each chance is its 95% confidence interval.",
  ];
  return [
    survivors(odds, "attacker"),
    survivors(odds, "defender"),
    money(odds),
    ...(odds.spoils ? raidView(odds.spoils) : []),
    ...alliesTables(odds.fleets ?? []),
    odds.plot && chart("What the attacker loses", odds.plot),
    h("p", "faint runs", working.join(" ")),
  ];
}
