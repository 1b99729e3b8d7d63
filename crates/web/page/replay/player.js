// A report's replay: the picture, the figures and the story, round by round.

import { Foldout } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { useWidth } from "../ui/size.js";
import { transport, usePlayback } from "../ui/transport.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/preact.js";
import { Scene } from "./scene.js";
import { keyView, sideTable, spoilsView, totalsView } from "./tables.js";
import { SIDES, stopsOf } from "./timeline.js";

/** @import { ReportedBattle } from "../../types/questions.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Stop } from "./timeline.js" */

/** A round takes these seconds, or less if the battle would then last too long. */
const ROUND_SECONDS = 3;
const LONGEST_SECONDS = 30;
const FLIGHT_SECONDS = 0.4;

const ROUNDS_TOLD = 6;
const SHOTS_TOLD = 8;

/** A position that was worked out from a step must give that step back. */
const HAIR = 1e-6;

/** @param {Stop[]} stops @param {number} position */
function momentAt(stops, position) {
  const reached = Math.floor(position);
  const { field, step: from } = stops[reached];
  const next = stops[reached + 1];
  const events = next?.field === field && field.events ? next.step - from : 0;
  return { field, reached, events, now: from + (position - reached) * events };
}

/** The position one event on or back. @param {Stop[]} stops @param {number} position @param {1 | -1} by */
function oneShotFrom(stops, position, by) {
  const round = Math.max(0, by > 0 ? Math.floor(position) : Math.ceil(position) - 1);
  const { events } = momentAt(stops, round);
  return events ? round + (Math.floor((position - round) * events + HAIR) + by) / events : round + Number(by > 0);
}

/** @param {{report: ReportedBattle, notes: string[], actions: Child}} props The notes are what the player should know about it. */
export function Player({ report, notes, actions }) {
  const stops = useMemo(() => stopsOf(report), [report]);
  const last = stops.length - 1;
  const pace = Math.max(1 / ROUND_SECONDS, last / LONGEST_SECONDS);
  const playback = usePlayback(last, pace);
  const { position, isPlaying, stopAt } = playback;
  const { field, reached, events, now } = momentAt(stops, position);
  field.seek(Math.floor(now + HAIR));
  const stop = stops[events ? Math.ceil(position) : reached];

  const { ref: canvas, width } = /** @type {ReturnType<typeof useWidth<HTMLCanvasElement>>} */ (useWidth());
  const scene = useMemo(() => (canvas.current && width ? new Scene(canvas.current, field) : undefined), [field, width]);
  useLayoutEffect(() => {
    const roundsStart = stops[reached - 1]?.field === field ? stops[reached - 1].step : 0;
    if (isPlaying) scene?.drawMoving(now, Math.max(1, events * pace * playback.speed * FLIGHT_SECONDS));
    else scene?.drawStill(position === last ? field.step : position > reached ? field.step - 1 : roundsStart);
  });
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => card.current?.querySelector(".transport")?.querySelector("button")?.focus({ preventScroll: true }),
    [],
  );

  const fixed = useMemo(() => ({ key: keyView(report), totals: totalsView(report) }), [report]);
  const { players, place, day, seed, trial, spoils } = report;
  const heading = `${players.attacker} against ${players.defender}${place ? ` at ${place}` : ""}${day ? `, day ${day}` : ""}`;
  const told = stops
    .slice(0, reached + 1)
    .filter(({ what }) => what)
    .slice(-ROUNDS_TOLD);
  const story = told.map(({ when, what, result }) =>
    h("li", {}, h("b", {}, `${when}: `), what, result && h("b", {}, ` ${result}.`)),
  );
  const shots = () => [
    h(
      "div",
      "row",
      button("Previous shot", () => stopAt(oneShotFrom(stops, position, -1))),
      button("Next shot", () => stopAt(oneShotFrom(stops, position, 1))),
    ),
    h(
      "ol",
      "shots",
      field.shots(SHOTS_TOLD).map((line) => h("li", {}, line)),
    ),
  ];
  const scale = stops[0].field.events
    ? "In a large group, each ship that is drawn stands for several."
    : "This battle has too many shots to show.";
  const result = position === reached && stop.result;
  return h(
    "section",
    { className: "card replay", ref: card },
    h("div", "row spread", h("h1", {}, heading), h("div", "row", actions)),
    h(
      "div",
      "stage",
      h("h2", {}, h("span", {}, stop.when), result && h("b", {}, result)),
      h("canvas", { role: "img", "aria-label": "The battle", ref: canvas }),
    ),
    transport(playback, report.round_name, stop.when),
    fixed.key,
    h(
      "div",
      "thirds",
      SIDES.map((side) => sideTable(field, side)),
      h("ol", "log", story.reverse()),
    ),
    spoils && spoilsView(spoils),
    field.events && h(Foldout, { summary: "Shot by shot", children: shots }),
    fixed.totals,
    notes.map((note) => h("p", "doubt", note)),
    h("p", "faint", `${scale} This is battle number ${trial} of the seed ${seed}.`),
  );
}
