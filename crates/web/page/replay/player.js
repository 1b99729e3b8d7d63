// A report's replay: the picture, the figures and the events, all in step.

import { figure, fill, h, table, title } from "../dom.js";
import { transport } from "../transport.js";
import { LEGEND, Scene } from "./scene.js";
import { Field, SIDES } from "./timeline.js";

/** @import { Json } from "../dom.js" */

/** @param {Field} field @param {string} side */
function figures(field, side) {
  const squads = [...field.squads.entries()].filter(([, own]) => own.side === side && own.squad.count > 0);
  const rows = squads.map(([at, { name, squad }]) => [
    name + (squad.is_docked ? " (docked)" : ""),
    figure(squad.count),
    figure(field.alive[at]),
  ]);
  const planet = Object.entries(side === "defender" && field.planet ? field.wave.planet.before : {}).filter(
    ([, start]) => start > 0,
  );
  return table(
    [field.report.players[side], "Start", "Left"],
    [...rows, ...planet.map(([key, start]) => [title(key), figure(start), figure(field.planet[key])])],
  );
}

/** @param {Json} report @param {HTMLElement[]} actions */
export function player(report, actions) {
  /** @type {Field[]} */
  const fields = report.waves.map((/** @type {Json} */ wave) => new Field(report, wave));
  const last = fields.reduce((sum, field) => sum + field.steps + 1, -1);
  const pace = Math.max(fields[0].events ? 4 : 1, last / 30);
  const [canvas, moment, log, ...sides] = [
    h("canvas", { role: "img", ariaLabel: "The battle" }),
    h("span", "faint"),
    h("ol", "log"),
    h("div"),
    h("div"),
  ];
  /** @type {Scene | undefined} */
  let scene;

  /** @param {number} position */
  function show(position) {
    let [step, wave] = [Math.floor(position), 0];
    while (step > fields[wave].steps) step -= fields[wave++].steps + 1;
    const field = fields[wave];
    field.seek(step);
    if (scene?.field !== field || scene.width !== canvas.clientWidth) scene = new Scene(canvas, field);
    scene.draw(step === field.steps ? 1 : Math.ceil(Math.max(3, pace / 3)));
    moment.textContent = `${fields.length > 1 ? `Wave ${wave + 1}, ` : ""}${field.roundName} ${figure(field.round)}`;
    fill(
      log,
      field.lines(9).map((line) => h("li", {}, line)),
    );
    for (const [at, side] of SIDES.entries()) fill(sides[at], figures(field, side));
  }

  const { players, place, day, seed, trial } = report;
  const heading = `${players.attacker} against ${players.defender}${place ? ` at ${place}` : ""}${day ? `, day ${day}` : ""}`;
  return h(
    "section",
    "card replay",
    h("div", "row spread", h("h2", {}, heading, " ", moment), h("div", "row", actions)),
    canvas,
    transport(last, pace, show),
    h("div", "thirds", sides, log),
    h(
      "p",
      "faint",
      fields[0].events ? LEGEND : "This battle is too large for events, and is shown round by round.",
      ` Seed ${seed}, trial ${trial}.`,
    ),
  );
}
