// atc: the autopilot or a recorded game, on a radar.

import { writeAddress } from "../address.js";
import { ask, mistakeOf } from "../api.js";
import { button, counted, download, figure, fill, h, table, title } from "../dom.js";
import { fileButton } from "../field.js";
import { Form, remark } from "../form.js";
import { Task } from "../task.js";
import { transport } from "../transport.js";
import { drawRadar } from "./radar.js";

/** @import { AutopilotRequest, RadarFrame, RadarPlane } from "../../types/questions.js" */
/** @import { AsTyped, Options } from "../api.js" */
/** @import { Entry } from "../field.js" */

/** A game is fetched so many updates at a time. */
const PART = 500;

/** A plane leaves a trail of so many updates, so each part comes with those before it. */
const TRAIL = 4;

const UPDATES_A_SECOND = 3;
const FEET_A_LEVEL = 1000;
const STALLED = "The game ends early, because the airports are full of planes that can never get home.";

/** @param {RadarPlane} plane */
function planeRow({ name, destination, altitude, cleared, fuel, is_flying: isFlying }) {
  const levels = cleared === altitude ? [altitude] : [altitude, cleared];
  const feet = levels.map((level) => figure(level * FEET_A_LEVEL)).join(" → ");
  return [name, title(destination), isFlying ? feet : "On the ground", String(fuel)];
}

/** @param {RadarFrame} frame */
function panelView({ planes, commands, loss }) {
  return [
    loss && h("p", "mistake", loss),
    table(["Plane", "Destination", "Altitude in feet", "Moves of fuel"], planes.map(planeRow), "ll"),
    h("p", "faint lines", commands.join("\n")),
  ];
}

/** @param {Blob} file @param {Options} options */
async function watch(file, { signal }) {
  /** @param {number} part */
  const fetchPart = (part) =>
    ask("atc/replay", { from: part * PART + 1 - (part ? TRAIL : 0), count: PART + TRAIL + 1 }, { signal, file });
  const game = await fetchPart(0);
  const canvas = h("canvas", { role: "img", ariaLabel: "The radar" });
  const status = h("h2");
  const panel = h("div", "stack");
  let held = { part: 0, frames: game.frames };
  let isFetching = false;
  let wanted = 0;

  /** @param {number} position @returns {Promise<void>} */
  async function show(position) {
    wanted = position;
    const part = Math.floor(position / PART);
    if (isFetching) return;
    if (part !== held.part) {
      isFetching = true;
      try {
        held = { part, frames: (await fetchPart(part)).frames };
        isFetching = false;
      } catch (thrown) {
        return fill(panel, remark(mistakeOf(thrown)));
      }
      return show(wanted);
    }
    const { frames } = held;
    const at = Math.floor(position) + 1 - frames[0].clock;
    const { clock, safe } = frames[at];
    drawRadar(canvas, game.map, frames.slice(Math.max(0, at - TRAIL), at + 1), frames[at + 1], position % 1);
    status.textContent = `Update ${figure(clock)} of ${figure(game.updates)}, with ${counted(safe, "plane")} safe`;
    fill(panel, panelView(frames[at]));
  }

  const save = button("Save the replay", async () => download("game.json", await file.text()), "quiet");
  const about = h("span", "faint", `The field is ${game.field}, and the seed is ${game.seed}.`);
  const radar = h("section", "card", canvas, transport(game.updates - 1, UPDATES_A_SECOND, show));
  return [
    ...game.warnings.map((warning) => remark(warning, "doubt")),
    h("div", "columns", radar, h("section", "card", status, panel, h("div", "row spread", about, save))),
  ];
}

/** @type {import("../app.js").Screen} */
export async function atcScreen(root, given, left) {
  const { fields } = await ask("atc/fields", {});
  const state = /** @type {Record<string, Entry>} */ (given ?? { field: "twin-cities", seed: 1, planes: 100 });
  const notices = h("div", "stack");
  const form = new Form(notices);
  const task = new Task(left, form);
  const fly = () =>
    task.run(async (options) => {
      writeAddress("atc", state);
      const keys = /** @type {AsTyped<AutopilotRequest>} */ (state);
      const { replay, stalled } = await ask("atc/autopilot", { ...keys, record: true }, options);
      // The replay has the field's warnings too.
      return [stalled && h("p", "doubt", STALLED), ...(await watch(new Blob([JSON.stringify(replay)]), options))];
    });
  /** @param {File} file */
  const open = (file) => task.run((options) => watch(file, options));
  const inputs = [
    form.field(state, "field", { label: "Field", choices: fields }),
    form.field(state, "seed", { label: "Seed", usual: "A new one" }),
    form.field(state, "planes", { label: "Planes to bring home", usual: "1000" }),
  ];
  fill(
    root,
    h("div", "row", inputs, button("Let the autopilot fly", fly, "primary"), fileButton("Open a replay", open)),
    notices,
    task.element,
  );
  fly();
  return open;
}
