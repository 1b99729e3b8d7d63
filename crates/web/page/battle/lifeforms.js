// What a side's lifeforms add to each of its units, in OGame.

import { isTable, valueAt } from "../model/entered.js";
import { Foldout, Menu } from "../ui/controls.js";
import { focusNext, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { fold, title } from "../ui/words.js";
import { useRef, useState } from "../vendor/preact.js";
import { canHave } from "./ogame.js";

/** @import { Entry, Keys } from "../model/entered.js" */
/** @import { Owner } from "./editor.js" */
/** @import { Scenario } from "./keys.js" */

/** What one number stands for. */
const RAISED = ["weapon", "shield", "hull", "cargo", "speed"];
const FIGURES = [...RAISED, "fuel"];

/** @param {Keys} keys @param {string} key */
function spellOut(keys, key) {
  const bonus = keys[key];
  if (bonus !== undefined && !isTable(bonus)) keys[key] = Object.fromEntries(RAISED.map((name) => [name, bonus]));
}

/** Writes each bonus that is one number as its five figures, so that one can change alone. It changes a new copy in place. @param {Scenario} scenario */
export function spellOutBonuses({ attacker, defender, guesses = [] }) {
  for (const army of [attacker, defender, ...guesses]) {
    const lifeforms = isTable(army?.lifeforms) ? army.lifeforms : {};
    for (const unit of Object.keys(lifeforms)) spellOut(lifeforms, unit);
    for (const group of army?.units ?? []) spellOut(group, "bonus");
  }
}

/** What a group's bonus is when it has none of its own. @param {Owner} owner @param {Keys} group @param {string} key */
export function lifeformBonus({ army }, group, key) {
  const { lifeforms } = army.keys;
  const [table, figure] = key.split(".");
  if (table !== "bonus" || !isTable(lifeforms)) return undefined;
  const unit = Object.keys(lifeforms).find((name) => fold(name) === fold(group.unit ?? group.name));
  return unit && valueAt(lifeforms, [unit, figure]);
}

/** @param {Entry} lifeforms @param {string} unit */
function unitRow(lifeforms, unit) {
  const inputs = FIGURES.map((figure) => {
    const label = `${title(unit)}: ${figure === "fuel" ? "fuel saved" : `${figure} bonus`}, %`;
    return field(lifeforms.at(unit, figure), { label, usual: "0" });
  });
  return h("div", { className: "bonuses", key: unit, "data-unit": unit }, h("span", {}, title(unit)), inputs);
}

/** A row for each unit that has a bonus, and a menu of the others. @param {Owner} owner */
export function Lifeforms({ army, catalogue, side }) {
  const lifeforms = army.at("lifeforms");
  const table = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A row stays when its last field is emptied.
  const [units, setUnits] = useState(/** @type {string[]} */ ([]));
  const all = [...new Set([...units, ...Object.keys(lifeforms.keys)])];
  /** @param {string} name */
  const adding = (name) => ({
    name: title(name),
    act() {
      setUnits([...all, name]);
      focusNext(() => table.current?.querySelector(`[data-unit="${name}"] input`));
    },
  });
  const others = catalogue.filter((unit) => canHave(side, unit) && !all.some((name) => fold(name) === fold(unit.name)));
  const headings = ["In percent", ...FIGURES].map((name) => h("span", "faint", title(name)));
  return h(
    Foldout,
    { summary: "Lifeforms", isWanted: all.length > 0 },
    h(
      "div",
      { className: "lifeforms", ref: table, onFocusIn: () => setUnits(all) },
      h("div", { className: "bonuses", "aria-hidden": true }, headings),
      all.map((unit) => unitRow(lifeforms, unit)),
    ),
    h(Remarks, { path: lifeforms.path }),
    h(Menu, { label: "Add a unit's bonus", items: others.map(({ name }) => adding(String(name))) }),
  );
}
