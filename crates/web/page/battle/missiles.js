// What OGame's interplanetary missiles do to the defence.

import { question, useAnswer } from "../model/answers.js";
import { button, h, table } from "../ui/dom.js";
import { fields } from "../ui/field.js";
import { counted, figure, unitName } from "../ui/words.js";
import { causes } from "./notes.js";
import { battleKeys } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { MissilesAnswer } from "../../types/questions.js" */
/** @import { Subject } from "./screen.js" */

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

/** @param {Subject} subject */
export function MissilesTool({ state, facts }) {
  const settings = state.at("missiles");
  const { seed, ...battle } = battleKeys(state.value);
  const outcome = useAnswer(question("battle/missiles", { ...settings.keys, ...battle }, { isSlow: true }), {
    waits: true,
  });
  const defences = facts.catalogue.filter(({ kind }) => kind === "defence").map(({ name }) => String(name));
  const controls = [
    fields(settings, {
      salvo: { label: "Missiles to fire", usual: "All that it takes" },
      target: { label: "Aim at", usual: "The first", choices: defences },
    }),
    h("div", "row", button("Count the missiles", outcome.start)),
  ];
  return toolCard({ summary: "What would missiles destroy?", settings, outcome, controls, view: missilesView });
}
