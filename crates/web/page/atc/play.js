// A game of the player's own, and their best scores.

import { question, useAnswer } from "../model/answers.js";
import { Entry, isTable } from "../model/entered.js";
import { fileButton } from "../ui/controls.js";
import { button, download, h, table } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Form, remark } from "../ui/form.js";
import { figure, title } from "../ui/words.js";
import { useEffect } from "../vendor/preact.js";
import { Review } from "./review.js";
import { chosenField, game, state, useFieldMenu } from "./state.js";
import { Tower } from "./tower.js";
import { recordingOf } from "./watch.js";

/** @import { AtcReplay } from "../../types/questions.js" */
/** @import { Game } from "./state.js" */
/** @typedef {{field: string, seed: number, safe: number, updates: number}} Score */

const FIRST_FIELD = "airstrip";
const SEEDS = 1e6;
const MOST_SCORES_A_FIELD = 5;
const ABOUT =
  "Bring each plane to its exit or its runway. One mistake ends the game. A practice game has a coach and can be paused, and is not scored. If you are new to it, start under Learn.";

/** The best first. @type {Entry<Score[] | undefined>} */
const scores = new Entry("atc/scores");

/** @param {AtcReplay} replay */
function record({ name, seed, result }) {
  const all = [...(scores.value ?? []), { field: name, seed, safe: result.safe, updates: result.clock }];
  all.sort((a, b) => b.safe - a.safe || b.updates - a.updates);
  scores.amend(
    all.filter((score) => all.filter((it) => it.field === score.field).indexOf(score) < MOST_SCORES_A_FIELD),
  );
  game.at("isRecorded").amend(true);
}

function scoresView() {
  const rows = (scores.value ?? []).map((it) => [
    title(it.field),
    figure(it.safe),
    figure(it.updates),
    String(it.seed),
  ]);
  return (
    rows.length > 0 &&
    h(
      "section",
      "card scores",
      h("h2", {}, "Your best games"),
      table(["Field", "Planes safe", "Updates", "Seed"], rows),
    )
  );
}

/** @param {{current: Game}} props */
function Playing({ current: { keys, isPractice, isRecorded, ...request } }) {
  const outcome = useAnswer(question("atc/play", { ...request, keys }));
  const { latest: played, mistake } = outcome;
  const replay = played?.replay;
  useEffect(() => {
    if (replay && !isPractice && !isRecorded) record(replay);
  }, [Boolean(replay)]);
  if (!played) return mistake && remark(mistake);
  const name = isTable(request.field) ? request.field.name : request.field;
  const about = h(
    "div",
    "row spread",
    h(
      "span",
      "faint",
      `The field is ${name}, and the seed is ${request.seed}. “Copy link” gives a friend the same game.`,
    ),
    replay && button("Save the replay", () => download("game.json", JSON.stringify(replay))),
  );
  return [
    played.warnings.map((warning) => remark(warning, "doubt")),
    replay && h(Review, { recording: recordingOf(replay) }),
    h(Tower, { request, keys: game.at("keys"), played, kind: isPractice ? "practice" : "scored" }, about),
  ];
}

/** Each new game is drawn afresh, even if it has the last one's field and seed. */
let started = 0;

export function Play() {
  const { seed, layout } = state.value ?? {};
  const menu = useFieldMenu(FIRST_FIELD);
  const check = useAnswer(question("atc/play", { field: chosenField(FIRST_FIELD), seed }));
  const current = game.value;
  /** @param {boolean} isPractice */
  function begin(isPractice) {
    started++;
    const chosen = { field: chosenField(FIRST_FIELD), seed: seed ?? Math.floor(Math.random() * SEEDS), layout };
    if (!check.mistake) game.amend({ ...chosen, keys: "", isPractice });
  }
  const inputs = [
    menu,
    field(state.at("seed"), { label: "Seed", usual: "Any" }),
    field(state.at("layout"), { label: "Keyboard", usual: "Qwerty", choices: ["qwertz", "azerty"] }),
  ];
  const starts = [
    button("New game", () => begin(false), current ? "" : "primary"),
    button("New practice game", () => begin(true)),
  ];
  return [
    h(Form, { mistake: check.mistake }, h("div", "row", inputs, starts, fileButton("Open a field or a replay"))),
    current
      ? h(Playing, { current, key: JSON.stringify([started, current.seed, current.start]) })
      : h("p", "card", ABOUT),
    scoresView(),
  ];
}
