// A recorded game on the radar, fetched a part at a time.

import { ask } from "../api.js";
import { useAnswer } from "../model/answers.js";
import { attempt } from "../model/notice.js";
import { button, download, h } from "../ui/dom.js";
import { remark } from "../ui/form.js";
import { transport, usePlayback } from "../ui/transport.js";
import { counted, figure } from "../ui/words.js";
import { untilAnswered } from "../ui/working.js";
import { useLayoutEffect, useState } from "../vendor/preact.js";
import { drawRadar, planesTable, RADAR_KEY, useCanvas } from "./radar.js";

/** @import { AtcReplay, RadarFrame, ReplayedGameAnswer } from "../../types/questions.js" */
/** @import { Options } from "../api.js" */
/** @typedef {{key: string, content: () => Promise<Blob>}} Recording `key` tells it from every other. */

/** A game is fetched so many updates at a time. */
const PART = 500;

/** A plane leaves a trail of so many updates, so each part comes with those before it. */
const TRAIL = 4;

const UPDATES_A_SECOND = 3;

/** @param {AtcReplay} replay @returns {Recording} */
export function recordingOf(replay) {
  const text = JSON.stringify(replay);
  return { key: text, content: async () => new Blob([text]) };
}

/** @param {Recording} recording @param {number} part */
function partOf({ key, content }, part) {
  const keys = { from: part * PART + 1 - (part ? TRAIL : 0), count: PART + TRAIL + 1 };
  /** @param {Options} options */
  const work = async (options) => ask("atc/replay", keys, { ...options, file: await content() });
  return { key: JSON.stringify(["atc/replay", key, part]), work };
}

/** @param {RadarFrame} frame @param {number} updates */
function panelView(frame, updates) {
  const { clock, safe, commands, loss } = frame;
  return [
    h("h2", {}, `Update ${figure(clock)} of ${figure(updates)}, with ${counted(safe, "plane")} safe`),
    loss && h("p", "mistake", loss),
    planesTable(frame),
    h("p", "faint lines", commands.join("\n")),
  ];
}

/** @param {{recording: Recording, game: ReplayedGameAnswer, from: number}} props */
function Radar({ recording, game, from }) {
  const [isHeld, setHeld] = useState(false);
  const playback = usePlayback(game.updates - 1, UPDATES_A_SECOND, isHeld, from - 1);
  const { position } = playback;
  const part = useAnswer(partOf(recording, Math.floor(position / PART)));
  const frames = part.answer?.frames;
  const at = frames ? Math.floor(position) + 1 - frames[0].clock : 0;
  useLayoutEffect(() => setHeld(!frames));
  const canvas = useCanvas((it) => {
    if (frames) drawRadar(it, game.map, frames.slice(Math.max(0, at - TRAIL), at + 1), frames[at + 1], position % 1);
  });
  const save = button(
    "Save the replay",
    () => attempt(async () => download("game.json", await recording.content())),
    "quiet",
  );
  const about = h("span", "faint", `The field is ${game.field}, and the seed is ${game.seed}.`);
  return h(
    "div",
    "columns",
    h(
      "section",
      "card",
      h("canvas", { role: "img", "aria-label": "The radar", ref: canvas, className: frames ? "" : "stale" }),
      transport(playback, "update", `Update ${Math.floor(position) + 1}`),
      h("p", "faint", RADAR_KEY),
    ),
    h(
      "section",
      "card",
      frames ? panelView(frames[at], game.updates) : untilAnswered(part),
      h("div", "row spread", about, save),
    ),
  );
}

/** @param {{recording: Recording, from?: number, ifLost?: import("../ui/dom.js").Child}} props `from` is the update to start at. */
export function Watch({ recording, from = 1, ifLost }) {
  const first = useAnswer(partOf(recording, 0));
  const game = first.answer;
  if (!game) return untilAnswered(first);
  const warnings = game.warnings.map((warning) => remark(warning, "doubt"));
  return [warnings, h(Radar, { recording, game, from }), game.loss && ifLost];
}
