// atc: a game to play, the lessons, or the autopilot and recorded games to watch.

import { question, useAnswer } from "../model/answers.js";
import { isTable } from "../model/entered.js";
import { contentOf, keepFile } from "../model/files.js";
import { goTo, place } from "../model/place.js";
import { choices, fileButton } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Form } from "../ui/form.js";
import { TextBox } from "../ui/text.js";
import { progressOf } from "../ui/working.js";
import { Learn } from "./learn.js";
import { Play } from "./play.js";
import { Review } from "./review.js";
import { chosenField, game, OWN, state, useFieldMenu } from "./state.js";
import { Watch } from "./watch.js";

const USUAL = { field: "twin-cities", seed: 1, planes: 100 };
const REST_MS = 150;
const STALLED = "The game ends early, because the airports are full of planes that can never get home.";

/** @type {[string, string][]} */
const TABS = [
  ["play", "Play"],
  ["learn", "Learn"],
  ["watch", "Watch"],
];

/** Only the autopilot's tab has a box in which to mend it. @param {string} name @param {string} text */
export function openField(name, text) {
  state.set({ ...state.value, field: OWN, own: { name, text }, replay: undefined });
  goTo("atc", place?.screen === "atc" && place.tab === "play" ? "play" : "watch");
}

/** @param {File} file */
export async function openGame(file) {
  state.at("replay").set(await keepFile(file));
  goTo("atc", "watch");
}

function Autopilot() {
  const { field: name, seed = USUAL.seed, planes = USUAL.planes } = state.value ?? {};
  const asked = question("atc/autopilot", { field: chosenField(USUAL.field), seed, planes, record: true });
  const flight = useAnswer(asked, { delay: REST_MS });
  const inputs = [
    useFieldMenu(USUAL.field),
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
    name === OWN &&
      h("section", "card", h(TextBox, { entry: state.at("own", "text"), label: "Your field", path: ["field"] })),
  );
}

function Watching() {
  const file = state.value?.replay;
  if (!file) return h(Autopilot, {});
  const recording = { key: JSON.stringify(file), content: () => contentOf(file) };
  const back = button("Back to the autopilot", () => state.at("replay").set(undefined));
  return [
    h("div", "row spread", h("h1", {}, file.name), h("div", "row", back, fileButton("Open a field or a replay"))),
    h(Watch, { recording, ifLost: h(Review, { recording }), key: recording.key }),
  ];
}

/** @param {{tab: string}} props */
function View({ tab }) {
  const Shown = { learn: Learn, watch: Watching }[tab] ?? Play;
  return [
    h(
      "div",
      "row",
      choices("What to do", TABS, tab, (next) => goTo("atc", next)),
    ),
    h(Shown, {}),
  ];
}

/** @type {import("../screens.js").Screen} */
export const atc = {
  label: "atc",
  View,
  tab: (tab) => (TABS.some(([key]) => key === tab) ? tab : "play"),
  state: () => state,
  shared(tab) {
    const { replay, own, layout, ...keys } = state.value ?? {};
    if (tab === "play" && game.value) {
      const { field, seed } = game.value;
      return isTable(field) ? { field: OWN, own: field, seed } : { field, seed };
    }
    return tab === "learn" || (tab === "watch" && replay)
      ? undefined
      : { ...keys, own: keys.field === OWN ? own : undefined };
  },
  // Release 0.1.0 had only the autopilot.
  receive: ({ field, own = state.value?.own, seed, planes }, tab) => ({
    tab: tab || "watch",
    state: { field, own, seed, planes, layout: state.value?.layout },
  }),
};
