// How much larger the defence could be, for a report that may be out of date.

import { ask } from "../api.js";
import { button, figure, fill, foldout, h } from "../dom.js";
import { condition } from "./readings.js";
import { Tool } from "./tool.js";

/** @import { BattleGameForm, Margin } from "../../types/questions.js" */
/** @import { Subject } from "./tool.js" */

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
export function marginTool(subject) {
  const tool = new Tool(subject);
  const find = () =>
    tool.task.run(async (options) => {
      const margin = String(tool.entries.margin ?? USUAL_CHANCE);
      const odds = await ask("battle/odds", { ...subject.keys(), margin, readings: false }, options);
      return odds.margin ? [...marginView(odds.margin, subject.game()), ...tool.warnings(odds)] : [];
    });
  const chance = tool.form.field(tool.entries, "margin", { label: "Chance to keep", usual: USUAL_CHANCE });
  const controls = h("div", "row", chance, button("Find the margin", find));
  fill(tool.element, foldout("How much larger could the defence be?", controls, tool.task.element));
  return tool;
}
