// How much larger the defence could be, for a report that may be out of date.

import { question, useAnswer } from "../model/answers.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { figure } from "../ui/words.js";
import { condition } from "./readings.js";
import { battleKeys } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { BattleGameForm, Margin } from "../../types/questions.js" */
/** @import { Subject } from "./screen.js" */

const USUAL_CHANCE = "95%";

/** Rounded to the attacker's disadvantage. @param {number} factor */
function change(factor) {
  return `${figure(Math.abs(Math.floor(100 * (factor - 1))))}% ${factor < 1 ? "smaller" : "larger"}`;
}

/** @param {Margin} margin */
function verdict({ win, factor, is_at_least: isAtLeast }) {
  const often = `${figure(100 * win)}% of the time`;
  if (factor === 0) return `Even a hundredth of this defence is not beaten ${often}.`;
  if (factor < 1) return `To be beaten ${often}, the defence must be ${change(factor)}.`;
  if (isAtLeast) return `A defence ${figure(factor)} times as large is still beaten ${often}.`;
  return `The defence could be ${change(factor)}, and still be beaten ${often}.`;
}

/** @param {Margin} margin @param {BattleGameForm | undefined} game */
function marginView(margin, game) {
  const { usual_factor: usual, reading } = margin;
  const doubt =
    usual !== null &&
    reading !== null &&
    `That is for the worst case, in which ${condition(reading, game)}. Under the usual rules it is ${change(usual)}.`;
  return [h("p", {}, verdict(margin)), doubt && h("p", "doubt", doubt)];
}

/** @param {Subject} subject */
export function MarginTool({ state, game }) {
  const settings = state.at("margin");
  const margin = String(settings.keys.margin ?? USUAL_CHANCE);
  const keys = { ...battleKeys(state.value), margin, readings: false };
  const outcome = useAnswer(question("battle/odds", keys, { isSlow: true }), { waits: true });
  const chance = field(settings.at("margin"), { label: "Chance to keep", usual: USUAL_CHANCE, kind: "share" });
  return toolCard({
    summary: "How much larger could the defence be?",
    settings,
    outcome,
    controls: h("div", "row", chance, button("Find the margin", outcome.start)),
    view: (odds) => odds.margin && marginView(odds.margin, game),
  });
}
