// The steps that pay, as a list to tick off.

import { h } from "../ui/dom.js";

/** @import { AdviceStep } from "../../types/questions.js" */

/** @param {AdviceStep[]} steps @param {(pounds: number) => string} money */
function sums(steps, money) {
  // Cash that repays the loan is not spent.
  const cost = steps.reduce((sum, step) => sum + (step.action === "repay" ? 0 : step.estimated_cost), 0);
  const gain = steps.reduce((sum, step) => sum + step.estimated_gain, 0);
  return `${cost > 0 ? `costs about ${money(cost)}, and ` : ""}adds about ${money(gain)} a year`;
}

/** @param {AdviceStep[]} todo @param {(pounds: number) => string} money @param {import("../model/entered.js").Entry} done */
export function todoView(todo, money, done) {
  /** @type {AdviceStep[][]} */
  const groups = [];
  for (const step of todo) {
    if (groups.at(-1)?.[0].group !== step.group) groups.push([]);
    groups.at(-1)?.push(step);
  }
  /** @param {AdviceStep[]} steps @param {number} at */
  const groupView = (steps, at) =>
    h(
      "label",
      "step",
      h("input", {
        type: "checkbox",
        checked: Boolean(done.keys[at]),
        onChange: (it) => done.at(String(at)).set(it.currentTarget.checked || undefined),
      }),
      h(
        "span",
        "stack",
        h("b", {}, steps[0].group),
        [...new Set(steps.map((step) => step.text))].join(" "),
        h("span", "faint", `That ${sums(steps, money)}.`),
      ),
    );
  const interest = todo.reduce((sum, step) => sum + (step.action === "repay" ? step.estimated_gain : 0), 0);
  const ofLoan = interest > 0 ? ` Of that, ${money(interest)} is interest that you save by repaying the loan.` : "";
  return [
    h("h2", {}, "What to do"),
    h("p", {}, `In all, this plan ${sums(todo, money)}.${ofLoan}`),
    h("div", "stack todo", groups.map(groupView)),
  ];
}
