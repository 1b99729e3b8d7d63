// atc: the autopilot or a recorded game, on a radar.

import { writeAddress } from "../address.js";
import { ask } from "../api.js";
import { button, download, figure, fill, h, table } from "../dom.js";
import { Form, field, fileButton, remark, Task } from "../form.js";
import { transport } from "../transport.js";
import { drawRadar } from "./radar.js";

/** @import { Json } from "../dom.js" */

/** A game is fetched so many updates at a time, each part with the few before it that leave trails. */
const [PART, TRAIL] = [500, 4];

/** @param {Blob} file @param {import("../api.js").Options} options */
async function watch(file, options) {
  const fetchPart = (/** @type {number} */ part) =>
    ask(
      "atc/replay",
      { from: part * PART + 1 - (part ? TRAIL : 0), count: PART + TRAIL + 1 },
      { signal: options.signal, file },
    );
  const game = await fetchPart(0);
  const [canvas, status, panel] = [h("canvas", { role: "img", ariaLabel: "The radar" }), h("h2"), h("div", "stack")];
  let [held, frames, isFetching, wanted] = [0, game.frames, false, 0];

  /** @param {number} position */
  async function show(position) {
    wanted = position;
    const part = Math.floor(position / PART);
    if (isFetching) return;
    if (part !== held) {
      isFetching = true;
      try {
        [frames, held, isFetching] = [(await fetchPart(part)).frames, part, false];
      } catch (mistake) {
        return fill(panel, remark(/** @type {Json} */ (mistake)));
      }
      return show(wanted);
    }
    const at = Math.floor(position) + 1 - frames[0].clock;
    const { clock, safe, planes, commands, loss } = frames[at];
    drawRadar(canvas, game.map, frames.slice(Math.max(0, at - TRAIL), at + 1), frames[at + 1], position % 1);
    status.textContent = `Update ${figure(clock)} of ${figure(game.updates)}, ${figure(safe)} safe`;
    const row = (/** @type {Json} */ it) => [
      it.name,
      it.destination,
      it.is_flying ? `${it.altitude}${it.cleared === it.altitude ? "" : ` → ${it.cleared}`}` : "waiting",
      String(it.fuel),
    ];
    fill(
      panel,
      loss && h("p", "mistake", loss),
      table(["Plane", "Bound for", "Altitude", "Fuel"], planes.map(row), "ll"),
      h("p", "faint lines", commands.join("\n")),
    );
  }

  const save = button("Save the replay", async () => download("game.json", await file.text()), "quiet");
  const side = h(
    "section",
    "card",
    status,
    panel,
    h("div", "row spread", h("span", "faint", `${game.field}, seed ${game.seed}`), save),
  );
  return [h("div", "columns", h("section", "card", canvas, transport(game.updates - 1, 3, show)), side)];
}

/** @type {import("../app.js").Screen} */
export async function atcScreen(root, given, left) {
  const [{ fields }, state] = [await ask("atc/fields"), given ?? { field: "twin-cities", seed: 1, planes: 100 }];
  const [task, notices] = [new Task(left), h("div", "stack")];
  const form = new Form(notices);
  const fly = () =>
    task.run(async (options) => {
      writeAddress("atc", state);
      return watch(
        new Blob([JSON.stringify((await ask("atc/autopilot", { ...state, record: true }, options)).replay)]),
        options,
      );
    }, form);
  const open = (/** @type {File} */ file) => task.run((options) => watch(file, options), form);
  /** @param {string} key @param {import("../form.js").Look} look */
  const input = (key, look) =>
    form.at(
      field(look, state[key], (value) => Object.assign(state, { [key]: value })),
      [key],
    );
  const inputs = [
    input("field", { label: "Field", choices: fields }),
    input("seed", { label: "Seed", usual: "any" }),
    input("planes", { label: "Planes", usual: "1000" }),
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
