// What the questions beside the odds have in common.

import { Foldout } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Form, inLabels, remark } from "../ui/form.js";
import { progressOf } from "../ui/working.js";

/** @import { Remark } from "../../types/questions.js" */
/** @import { Outcome } from "../model/answers.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * A card that asks one more question about the battle. With a `summary` it is folded until it has something in it.
 * @template {{warnings: Remark[]}} Answer
 * @param {{summary?: string, onOpen?: () => void, settings: Entry, outcome: Outcome<Answer>, controls: Child, view: (answer: Answer) => Child}} tool
 */
export function toolCard({ summary, onOpen, settings, outcome, controls, view }) {
  const { answer, mistake } = outcome;
  /** @param {Remark} warning */
  const doubt = (warning) => remark(warning.path[0] === "scenario" ? inLabels(warning) : warning, "doubt");
  const content = [
    h(Form, { base: settings.path, mistake }, controls),
    progressOf(outcome),
    h("div", { className: "stack", "aria-live": "polite" }, answer && [view(answer), answer.warnings.map(doubt)]),
  ];
  const isWanted = settings.value !== undefined || answer !== undefined || outcome.isWorking;
  return h("section", "card", summary ? h(Foldout, { summary, isWanted, onOpen }, content) : content);
}
