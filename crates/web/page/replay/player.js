// A report's replay: the picture, the figures and the events, all in step.

import { figure, fill, foldout, h, table, title } from "../dom.js";
import { transport } from "../transport.js";
import { LEGEND, Scene } from "./scene.js";
import { fieldsOf, SIDES } from "./timeline.js";

/** @import { PlanetState, ReportedBattle, Side } from "../../types/questions.js" */
/** @import { Field } from "./timeline.js" */

/** A long battle plays faster, so that it ends within this time. */
const LONGEST_SECONDS = 30;
const FEWEST_EVENTS_A_SECOND = 4;

/** A shot stays in the picture for a third of a second, and for this many events at least. */
const SHORTEST_TRAIL = 3;
const LOG_LINES = 9;

/** @param {Field} field */
function planetRows({ wave, planet: now }) {
  if (!wave.planet || !now) return [];
  const { before } = wave.planet;
  const parts = /** @type {(keyof PlanetState)[]} */ (Object.keys(before));
  return parts.filter((part) => before[part] > 0).map((part) => [title(part), figure(before[part]), figure(now[part])]);
}

/** @param {Field} field @param {Side} side */
function figures(field, side) {
  const squads = [...field.squads.entries()].filter(([, own]) => own.side === side && own.squad.count > 0);
  const rows = squads.map(([at, { name, squad }]) => [
    name + (squad.is_docked ? " (docked)" : ""),
    figure(squad.count),
    figure(field.alive[at]),
  ]);
  return table(
    [field.report.players[side], "Start", "Left"],
    side === "defender" ? [...rows, ...planetRows(field)] : rows,
  );
}

/** Each round as the game's own reports sum it up, if they do. @param {ReportedBattle} report */
function totals({ waves, players, round_name: roundName }) {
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

/** @param {ReportedBattle} report @param {string[]} notes What the player should know about it. @param {HTMLElement[]} actions */
export function player(report, notes, actions) {
  const fields = fieldsOf(report);
  const last = fields.reduce((sum, field) => sum + field.steps + 1, -1);
  const pace = Math.max(fields[0].events ? FEWEST_EVENTS_A_SECOND : 1, last / LONGEST_SECONDS);
  const canvas = h("canvas", { role: "img", ariaLabel: "The battle" });
  const moment = h("span", "faint");
  const log = h("ol", "log");
  const sides = SIDES.map(() => h("div"));
  /** @type {Scene | undefined} */
  let scene;

  /** @param {number} position */
  function show(position) {
    let step = Math.floor(position);
    let part = 0;
    while (step > fields[part].steps) step -= fields[part++].steps + 1;
    const field = fields[part];
    field.seek(step);
    if (scene?.field !== field || scene.width !== canvas.clientWidth) scene = new Scene(canvas, field);
    scene.draw(step === field.steps ? 1 : Math.ceil(Math.max(SHORTEST_TRAIL, pace / 3)));
    moment.textContent = field.moment;
    fill(
      log,
      field.lines(LOG_LINES).map((line) => h("li", {}, line)),
    );
    for (const [at, side] of SIDES.entries()) fill(sides[at], figures(field, side));
  }

  const { players, place, day, seed, trial } = report;
  const heading = `${players.attacker} against ${players.defender}${place ? ` at ${place}` : ""}${day ? `, day ${day}` : ""}`;
  const legend = fields[0].events ? LEGEND : "This battle has too many shots to show, so it is shown round by round.";
  return h(
    "section",
    "card replay",
    h("div", "row spread", h("h2", {}, heading, " ", moment), h("div", "row", actions)),
    canvas,
    transport(last, pace, show),
    h("div", "thirds", sides, log),
    totals(report),
    notes.map((note) => h("p", "doubt", note)),
    h("p", "faint", `${legend} This is battle number ${trial} of the seed ${seed}.`),
  );
}
