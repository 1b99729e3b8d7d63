// What is not known of the enemy, beside the odds.

import { h, table } from "../ui/dom.js";
import { figure, fold, percent, title } from "../ui/words.js";

/** @import { BattleGameForm, Unknown, Unknowns } from "../../types/questions.js" */

/** A figure's path in a form's words, such as "Stranger: Hit points". @param {string} path @param {BattleGameForm | undefined} game */
export function figureLabel(path, game) {
  const steps = path.split(".").slice(path.includes(".") ? 1 : 0);
  const key = steps.pop() ?? "";
  const label = game?.group.find((own) => fold(own.key) === fold(key))?.label ?? title(key);
  return steps.length > 0 ? `${title(steps.join(" "))}: ${label}` : label;
}

/** @param {number[]} ends */
function span([low, high]) {
  return low === high ? figure(low) : `${figure(low)} to ${figure(high)}`;
}

/** @param {Unknowns} unknowns @param {BattleGameForm | undefined} game */
export function unknownsView({ figures, is_narrowed: isNarrowed, matters_most: most, worst_win: worstWin }, game) {
  const worst = isNarrowed ? "Against the hardest enemy that is left" : "In the worst corner";
  const decider = most ? `What matters most is “${figureLabel(most, game)}”.` : "No one figure decides it.";
  /** @param {Unknown} it */
  const row = (it) => [
    figureLabel(it.figure, game),
    span(isNarrowed ? it.likely : it.range),
    percent(it.win_if_low.p),
    percent(it.win_if_high.p),
  ];
  const likely = isNarrowed ? "A figure is in its likely range nine times in ten. " : "";
  return h(
    "div",
    "stack unknowns",
    h(
      "p",
      {},
      `These odds are over the ranges. ${worst}, the attacker wins ${percent(worstWin.p)} of the time. ${decider}`,
    ),
    table(["Not known", isNarrowed ? "Likely" : "Range", "If low", "If high"], figures.map(row)),
    h(
      "p",
      "faint",
      `${likely}“If low” and “If high” are the attacker's chance with the figure in its lowest and highest third.`,
    ),
  );
}
