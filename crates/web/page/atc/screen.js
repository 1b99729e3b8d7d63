// atc: the autopilot on any field, or a recorded game.

import { question, useAnswer } from "../model/answers.js";
import { Entry, isTable } from "../model/entered.js";
import { contentOf, keepFile } from "../model/files.js";
import { goTo } from "../model/place.js";
import { fileButton } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Form } from "../ui/form.js";
import { TextBox } from "../ui/text.js";
import { progressOf } from "../ui/working.js";
import { Watch } from "./watch.js";

/** @import { NamedField } from "../../types/questions.js" */
/** @import { FileName } from "../model/files.js" */
/**
 * @typedef {object} State
 * @property {string} [field] A built-in one's name, or `OWN`.
 * @property {NamedField} [own] The field that the player opened.
 * @property {number | string} [seed]
 * @property {number | string} [planes]
 * @property {FileName} [replay] It is shown in place of the autopilot.
 */

const USUAL = { field: "twin-cities", seed: 1, planes: 100 };
const OWN = "own";
const REST_MS = 150;
const STALLED = "The game ends early, because the airports are full of planes that can never get home.";

/** @type {Entry<State>} */
const state = new Entry("atc");

/** @param {string} name @param {string} text */
export function openField(name, text) {
  state.set({ ...state.value, field: OWN, own: { name, text }, replay: undefined });
  goTo("atc");
}

/** @param {File} file */
export async function openGame(file) {
  state.at("replay").set(await keepFile(file));
  goTo("atc");
}

function Autopilot() {
  const { own, field: name = USUAL.field, seed = USUAL.seed, planes = USUAL.planes } = state.value ?? {};
  const isOwn = name === OWN;
  const listed = useAnswer(question("atc/fields", {}));
  const asked = question("atc/autopilot", { field: isOwn ? own : name, seed, planes, record: true });
  const flight = useAnswer(asked, { delay: REST_MS });
  /** @type {[string, string][]} */
  const owns = isTable(own) ? [[OWN, own.name]] : [];
  const inputs = [
    field(state.at("field"), {
      label: "Field",
      choices: [...(listed.answer?.fields ?? []), ...owns],
      value: name,
      path: isOwn ? undefined : ["field"],
    }),
    field(state.at("seed"), { label: "Seed", usual: String(USUAL.seed) }),
    field(state.at("planes"), { label: "Planes to bring home", usual: String(USUAL.planes) }),
  ];
  const { answer } = flight;
  const recording = answer && { key: asked.key, content: async () => new Blob([JSON.stringify(answer.replay)]) };
  return h(
    Form,
    { mistake: flight.mistake },
    h("div", "row", inputs, fileButton("Open a field or a replay")),
    progressOf(flight),
    answer?.stalled && h("p", "doubt", STALLED),
    // The replay has the field's warnings too.
    recording && h(Watch, { recording, key: recording.key }),
    isOwn && h("section", "card", h(TextBox, { entry: state.at("own", "text"), label: "Your field", path: ["field"] })),
  );
}

function View() {
  const file = state.value?.replay;
  if (!file) return h(Autopilot, {});
  const recording = { key: JSON.stringify(file), content: () => contentOf(file) };
  const back = button("Back to the autopilot", () => state.at("replay").set(undefined));
  return [
    h("div", "row spread", h("h1", {}, file.name), h("div", "row", back, fileButton("Open a field or a replay"))),
    h(Watch, { recording, key: recording.key }),
  ];
}

/** @type {import("../screens.js").Screen} */
export const atc = {
  label: "atc",
  View,
  state: () => state,
  shared() {
    const { replay, own, ...keys } = state.value ?? {};
    return replay ? undefined : { ...keys, own: keys.field === OWN ? own : undefined };
  },
  receive: ({ field, own = state.value?.own, seed, planes }) => ({ tab: "", state: { field, own, seed, planes } }),
};
