// Advice on a saved game: what to fix, and what to build next.

import { ask, example } from "../api.js";
import { button, fill, h } from "../dom.js";
import { field, fileButton } from "../field.js";
import { Task } from "../task.js";
import { findingsView } from "./findings.js";
import { reportView } from "./report.js";

const WELCOME =
  "You get any faults in your track, a list of the steps that pay, and a map of your network. Saves from OpenTTD 12 to 15 and from JGR's Patch Pack can be read. Your file is never changed.";

/** The save stays open while other screens are shown. @type {Blob | undefined} */
let kept;

/** @type {import("../app.js").Screen} */
export async function adviceScreen(root, _, left) {
  const task = new Task(left);
  const builds = new Task(left);
  const actions = () => [
    fileButton("Open a save", open),
    button("Try the example", async () => open(await example("neglected-company"))),
  ];
  const welcome = h(
    "section",
    "card drop",
    h("h1", "verdict", "Drop an OpenTTD save here"),
    h("p", "faint", WELCOME),
    h("div", "row", actions()),
  );

  /** @param {Blob} file @param {number} [company] @returns {Promise<void>} */
  function open(file, company) {
    builds.reset();
    welcome.hidden = false;
    return task.run(async (options) => {
      const advice = await ask("openttd/advise", { company, map: true }, { ...options, file });
      kept = file;
      welcome.hidden = true;
      const number = advice.company_id + 1;
      /** @type {[string, string][]} */
      const choices = advice.companies.map((it) => [String(it.number), it.name]);
      const chooser =
        choices.length > 1 &&
        field({ label: "Company", choices, isWide: true }, number, (other) => open(file, Number(other)));
      const plan = () =>
        builds.run(async (options) =>
          reportView(await ask("openttd/plan", { company: number, explain: true }, { ...options, file })),
        );
      const heading = h("h1", "verdict", `${advice.company}, ${advice.date}`);
      const next = button("What do I build next?", plan, "primary");
      return [
        h("div", "row spread", heading, h("div", "row", chooser, next, actions())),
        h("section", "card builds", builds.element),
        advice.map && findingsView(advice, advice.map),
      ];
    });
  }

  fill(root, welcome, task.element);
  if (kept) open(kept);
  return (file) => open(file);
}
