// Advice on a saved game: what to fix, and what to build next.

import { question, useAnswer } from "../model/answers.js";
import { Entry, historyOf } from "../model/entered.js";
import { keepFile } from "../model/files.js";
import { goTo } from "../model/place.js";
import { fileButton } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { untilAnswered } from "../ui/working.js";
import { openRoute } from "./calculators.js";
import { Findings } from "./findings.js";
import { reportView } from "./report.js";

/** @import { AdviceAnswer } from "../../types/questions.js" */
/** @import { FileName } from "../model/files.js" */

const WELCOME =
  "You get any faults in your track, a list of the steps that pay, and a map of your network. Saves from OpenTTD 12 to 15 and from JGR's Patch Pack can be read. Your file is never changed.";

/** `done` has the steps that are ticked off, by company. @type {Entry<{file?: FileName, company?: string, done?: unknown}>} */
const state = new Entry("save");

/** @param {File} file */
export async function openSave(file) {
  state.set({ file: await keepFile(file) });
  goTo("save");
}

function openers() {
  const example = { example: "neglected-company", name: "The example" };
  return [fileButton("Open a save"), button("Try the example", () => state.set({ file: example }))];
}

/** @param {{advice: AdviceAnswer, file: FileName}} props */
function Advised({ advice, file }) {
  const company = advice.company_id + 1;
  const builds = useAnswer(question("openttd/plan", { company, explain: true }, { file, isSlow: true }), {
    waits: true,
  });
  /** @type {[string, string][]} */
  const choices = advice.companies.map((it) => [String(it.number), it.name]);
  const chooser =
    choices.length > 1 && field(state.at("company"), { label: "Company", choices, value: company, isWide: true });
  const next = button("What do I build next?", builds.start, "primary");
  const plan = builds.answer && reportView(builds.answer, openRoute);
  return [
    h(
      "div",
      "row spread",
      h("h1", "verdict", `${advice.company}, ${advice.date}`),
      h("div", "row", chooser, next, openers()),
    ),
    untilAnswered(builds),
    plan && h("section", "card builds", plan),
    advice.map &&
      h(Findings, {
        advice,
        map: advice.map,
        done: state.at("done", String(company)),
        key: JSON.stringify([file, company]),
      }),
  ];
}

function View() {
  const { file, company } = state.value ?? {};
  const outcome = useAnswer(file && question("openttd/advise", { company, map: true }, { file, isSlow: true }));
  // While another company's advice is on its way, its menu stays in place.
  const advice = outcome.answer ?? (company && outcome.isWorking ? outcome.latest : undefined);
  const { undo } = historyOf(state.part);
  const welcome = h(
    "section",
    "card drop",
    h("h1", "verdict", "Drop an OpenTTD save here"),
    h("p", "faint", WELCOME),
    h("div", "row", openers()),
  );
  return [
    untilAnswered(outcome),
    outcome.mistake && undo && h("div", "row", button("Go back to the last save", undo)),
    advice && file ? h("div", outcome.answer ? "stack" : "stack stale", h(Advised, { advice, file })) : welcome,
  ];
}

/** @type {import("../screens.js").Screen} */
export const advice = { label: "OpenTTD", View, state: () => state };
