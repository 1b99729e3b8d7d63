// The odds, as the page shows them.

import { chart, figure, h, interval, percent, short, table, title, unitName } from "../dom.js";

/** @import { Json } from "../dom.js" */

/** @param {Json} odds */
export function verdict({ outcomes: { attacker, draw, defender }, planet }) {
  const [wins, holds] = planet
    ? ["The attacker takes the planet", "The planet holds"]
    : ["The attacker wins", "The defender wins"];
  const [what, chance] =
    attacker.p >= Math.max(draw.p, defender.p)
      ? [wins, attacker.p]
      : draw.p >= defender.p
        ? ["It is a draw", draw.p]
        : [holds, defender.p];
  return `${what} ${percent(chance)} of the time`;
}

/** @param {Json} summary @param {(figure: number) => string} show */
function spread({ p5, p95 }, show = short) {
  return p5 === p95 ? show(p5) : `${show(p5)} to ${show(p95)}`;
}

/** @param {Json} odds @param {string} side */
function survivors(odds, side) {
  const groups = odds[side].units.filter((/** @type {Json} */ group) => group.count > 0);
  const rows = groups.map((/** @type {Json} */ { name, count, survivors }) => [
    unitName(name),
    short(count),
    short(survivors.mean),
    spread(survivors),
  ]);
  const planet = Object.entries(side === "defender" ? (odds.planet ?? {}) : {}).filter(([, left]) => "mean" in left);
  rows.push(...planet.map(([key, left]) => [title(key), "", short(left.mean), spread(left)]));
  return rows.length > 0 && table([title(side), "Start", "Left", "9 times in 10"], rows);
}

/** @param {Json} odds */
function money({ attacker, defender, spoils }) {
  const sums = {
    "Attacker loses": attacker.value_lost,
    "Defender loses": defender.value_lost,
    Plunder: spoils?.plunder,
    Debris: spoils?.debris,
    Recyclers: spoils?.recyclers,
    "Profit, with debris": spoils?.attacker_profit,
  };
  const rows = Object.entries(sums).flatMap(([name, sum]) => (sum ? [[name, short(sum.mean), spread(sum)]] : []));
  if (spoils) rows.push(["Moon chance", percent(spoils.moon_chance.mean), spread(spoils.moon_chance, percent)]);
  return rows.length > 0 && table(["Value", "Average", "9 times in 10"], rows);
}

/** The verdict and the chances. @param {Json} odds */
export function chancesView(odds) {
  const results = [
    ["attacker", "Win"],
    ["draw", "Draw"],
    ["defender", "Loss"],
  ];
  const share = (/** @type {string} */ key) =>
    Object.assign(h("span", key), { style: `flex-grow: ${1000 * odds.outcomes[key].p}` });
  const readings = (odds.readings ?? []).map(
    (/** @type {Json} */ other) => `${percent(other.win.p)} with ${other.switch}`,
  );
  const guess = (/** @type {Json} */ it) => [
    it.guess + (it.guess === odds.guess ? " (the worst, shown here)" : ""),
    percent(it.outcomes.attacker.p),
  ];
  return [
    h("h2", "verdict", verdict(odds)),
    h(
      "div",
      "bar",
      results.map(([key]) => share(key)),
    ),
    h(
      "div",
      "figures",
      results.map(([key, name]) =>
        h(
          "p",
          key,
          h("span", "faint", name),
          h("b", {}, percent(odds.outcomes[key].p)),
          h("span", "faint", interval(odds.outcomes[key])),
        ),
      ),
    ),
    readings.length > 0 &&
      h(
        "p",
        "doubt",
        `The game's rules leave things open that matter here. The attacker would win ${readings.join(", ")}.`,
      ),
    odds.guesses && table(["Guess", "Win"], odds.guesses.map(guess)),
    odds.waves &&
      h("p", {}, `Each wave's own chance: ${odds.waves.map((/** @type {Json} */ won) => percent(won.p)).join(", ")}.`),
  ];
}

/** What it costs. @param {Json} odds */
export function lossesView(odds) {
  return [
    survivors(odds, "attacker"),
    survivors(odds, "defender"),
    money(odds),
    chart("The attacker's losses", odds.plot),
    h(
      "p",
      "faint runs",
      `${figure(odds.runs)} battles of about ${figure(odds.rounds.mean)} ${odds.rules === "ferion" ? "cycles" : "rounds"}, with seed ${odds.seed}. Intervals are of 95%.`,
    ),
  ];
}
