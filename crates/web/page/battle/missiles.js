// What OGame's interplanetary missiles do to the defence.

import { ask } from "../api.js";
import { button, counted, figure, fill, foldout, h, table, unitName } from "../dom.js";
import { causes } from "./notes.js";
import { Tool } from "./tool.js";

/** @import { BattleMissilesRequest, MissilesAnswer } from "../../types/questions.js" */
/** @import { Subject } from "./tool.js" */

/** @param {number[]} cost */
function price(cost) {
  const [metal, crystal, deuterium] = cost.map(figure);
  return `${metal} metal, ${crystal} crystal and ${deuterium} deuterium`;
}

/** @param {MissilesAnswer} found */
function missilesView(found) {
  const { salvo, flight, range, guess } = found;
  if (found.defences.length === 0) return [h("p", {}, "There is no defence for missiles to destroy.")];
  const stopped = found.anti_ballistic_missiles
    ? `, of which anti-ballistic missiles stop ${figure(found.anti_ballistic_missiles)}`
    : "";
  const answers = [
    salvo &&
      `A salvo of ${counted(salvo.missiles, "missile")} at “${unitName(salvo.target ?? "")}” destroys defences worth ${figure(salvo.value_destroyed)}. It costs ${price(salvo.cost)}.`,
    `It takes ${counted(found.to_clear, "missile")} to clear the defence${stopped}. That costs ${price(found.cost)}, and destroys defences worth ${figure(found.value)}.`,
  ];
  const working = [
    guess && `This is against the guess “${guess}”.`,
    `A missile does ${figure(found.damage)} damage to hulls.`,
    range !== null && `Your missiles reach ${counted(range, "system")}.`,
    flight &&
      `The flight over ${counted(flight.systems, "system")} takes ${counted(flight.seconds, "second")}, and needs Impulse Drive ${flight.impulse_drive}.`,
  ];
  const rows = found.defences.map(({ name, count, missiles, destroyed }) => [
    unitName(name),
    ...[count, missiles, ...(destroyed === null ? [] : [destroyed])].map(figure),
  ]);
  return [
    ...answers.map((sentence) => sentence && h("p", {}, sentence)),
    ...causes(found),
    table(["Defence", "Count", "Missiles for it alone", ...(salvo ? ["Destroyed"] : [])], rows),
    h("p", "faint", working.filter(Boolean).join(" ")),
  ];
}

/** @param {Subject} subject @param {string[]} defences The catalogue's. */
export function missilesTool(subject, defences) {
  const tool = new Tool(subject);
  const fire = () =>
    tool.task.run(async (options) => {
      const { seed, ...battle } = subject.keys();
      const keys = /** @type {BattleMissilesRequest} */ ({ ...battle, ...tool.entries });
      const found = await ask("battle/missiles", keys, options);
      return [...missilesView(found), ...tool.warnings(found)];
    });
  const fields = tool.fields({
    salvo: { label: "Missiles to fire", usual: "All that it takes" },
    target: { label: "Aim at", usual: "The first", choices: defences },
  });
  const controls = h("div", "row", button("Count the missiles", fire));
  fill(tool.element, foldout("What would missiles destroy?", fields, controls, tool.task.element));
  return tool;
}
