// Where a lost game could still have been saved.

import { ask } from "../api.js";
import { useAnswer } from "../model/answers.js";
import { Foldout } from "../ui/controls.js";
import { button, h, table } from "../ui/dom.js";
import { counted, figure } from "../ui/words.js";
import { untilAnswered } from "../ui/working.js";
import { drawRadar, useCanvas } from "./radar.js";
import { playOn, state } from "./state.js";
import { recordingOf, Watch } from "./watch.js";

/** @import { AtcGivenOrder, AtcReviewAnswer, AtcWayOut } from "../../types/questions.js" */
/** @import { Options } from "../api.js" */
/** @import { Recording } from "./watch.js" */

const MOST_ORDERS = 8;
const NO_WAY_OUT = "The autopilot could not have saved it either, at any update in that plane's flight.";

/** @param {string} heading @param {AtcGivenOrder[]} orders @param {string} none */
function ordersView(heading, orders, none) {
  const rows = orders.slice(0, MOST_ORDERS).map(({ update, keys, words }) => [words, keys, figure(update)]);
  return rows.length > 0 ? table([heading, "Keys", "Update"], rows, "ll") : h("p", {}, none);
}

/** @param {{review: AtcReviewAnswer, rescue: AtcWayOut}} props */
function WayOut({ review, rescue }) {
  const { sky, played, instead, replay, start } = rescue;
  const canvas = useCanvas((it) => drawRadar(it, review.map, [sky], undefined, 0));
  const before = counted(review.updates - sky.clock, "update");
  return [
    h("h2", {}, `The last chance was at update ${figure(sky.clock)}, ${before} before the loss`),
    h(
      "div",
      "columns",
      h("canvas", { role: "img", "aria-label": "The radar at the last chance", ref: canvas }),
      h(
        "div",
        "stack",
        ordersView("You ordered", played, "You gave the planes in danger no order from then on."),
        ordersView("This would have worked", instead, "It would have been enough to give no order then."),
        h(
          "div",
          "row",
          button("Play on from there, unscored", () => playOn(replay, start), "primary"),
        ),
      ),
    ),
    h(Foldout, {
      summary: "Watch the rescue",
      children: () => h(Watch, { recording: recordingOf(replay), from: sky.clock }),
    }),
  ];
}

/** @param {{recording: Recording}} props */
export function Review({ recording }) {
  const keys = { layout: state.value?.layout };
  /** @param {Options} options */
  const work = async (options) => ask("atc/review", keys, { ...options, file: await recording.content() });
  const outcome = useAnswer({ key: JSON.stringify(["atc/review", keys, recording.key]), work }, { waits: true });
  const review = outcome.answer;
  const found = review && (review.rescue ? h(WayOut, { review, rescue: review.rescue }) : h("p", {}, NO_WAY_OUT));
  const offer = h("div", "row", button("See where it could have been saved", outcome.start, "primary"));
  return h("section", "card review", found ?? [offer, untilAnswered(outcome)]);
}
