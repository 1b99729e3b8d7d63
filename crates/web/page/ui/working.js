// What shows of a question until it has its answer.

import { button, h } from "./dom.js";
import { remark } from "./form.js";

/** @import { Outcome } from "../model/answers.js" */

/** Its progress with a way to cancel, and then with a way to ask again. @param {Outcome<unknown>} outcome */
export function progressOf({ isWorking, isCancelled, progress, cancel, start }) {
  if (!isWorking && !isCancelled) return false;
  return h(
    "div",
    "working",
    isWorking
      ? h("progress", { "aria-label": "Progress", value: progress, key: progress === undefined })
      : h("p", "faint", "You cancelled this."),
    isWorking ? button("Cancel", cancel) : button("Ask again", start),
  );
}

/** The same, or its mistake, where there is no form to show that. @param {Outcome<unknown>} outcome */
export function untilAnswered(outcome) {
  return outcome.mistake ? h("div", "card", remark(outcome.mistake)) : progressOf(outcome);
}
