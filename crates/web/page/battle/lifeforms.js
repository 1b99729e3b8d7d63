// What a side's lifeforms add to each of its units, in OGame.

import { h, title } from "../dom.js";
import { field, fold } from "../field.js";
import { isTable, setAt, valueAt } from "./keys.js";
import { canHave } from "./ogame.js";

/** @import { Editor, Owner } from "./editor.js" */
/** @import { Keys, Scenario } from "./keys.js" */

/** What one number stands for. */
const RAISED = ["weapon", "shield", "hull", "cargo", "speed"];
const FIGURES = [...RAISED, "fuel"];

/** @param {Keys} keys @param {string} key */
function spellOut(keys, key) {
  const bonus = keys[key];
  if (bonus !== undefined && !isTable(bonus)) keys[key] = Object.fromEntries(RAISED.map((name) => [name, bonus]));
}

/** Writes each bonus that is one number as its five figures, so that one can change alone. @param {Scenario} scenario */
export function spellOutBonuses({ attacker, defender, guesses = [] }) {
  for (const army of [attacker, defender, ...guesses]) {
    const lifeforms = isTable(army?.lifeforms) ? army.lifeforms : {};
    for (const unit of Object.keys(lifeforms)) spellOut(lifeforms, unit);
    for (const group of army?.units ?? []) spellOut(group, "bonus");
  }
}

/** What a group's bonus is when it has none of its own. @param {Owner} owner @param {Keys} group @param {string} key */
export function lifeformBonus({ keys: { lifeforms } }, group, key) {
  const [table, figure] = key.split(".");
  if (table !== "bonus" || !isTable(lifeforms)) return undefined;
  const unit = Object.keys(lifeforms).find((name) => fold(name) === fold(group.unit ?? group.name));
  return unit && valueAt(lifeforms, [unit, figure]);
}

/** @param {Editor} editor @param {Owner} owner @param {string} unit */
function unitRow(editor, owner, unit) {
  const inputs = FIGURES.map((figure) => {
    const steps = ["lifeforms", unit, figure];
    const label = `${title(unit)}: ${figure === "fuel" ? "fuel saved" : `${figure} bonus`}, %`;
    const input = field({ label, usual: "0" }, valueAt(owner.keys, steps), (typed) => {
      setAt(owner.keys, steps, typed);
      editor.changed();
    });
    return editor.host.form.at(input, () => [...owner.where(), ...steps]);
  });
  const row = h("div", "bonuses", h("span", {}, title(unit)), inputs);
  return editor.host.form.at(row, () => [...owner.where(), "lifeforms", unit]);
}

/** A row for each unit that has a bonus, and a menu of the others. @param {Editor} editor @param {Owner} owner */
export function lifeformsPart(editor, owner) {
  const given = Object.keys(isTable(owner.keys.lifeforms) ? owner.keys.lifeforms : {});
  const headings = ["In percent", ...FIGURES].map((name) => h("span", "faint", title(name)));
  const rows = h(
    "div",
    "lifeforms",
    h("div", { className: "bonuses", ariaHidden: "true" }, headings),
    given.map((unit) => unitRow(editor, owner, unit)),
  );
  const others = editor.catalogue
    .filter((unit) => canHave(owner.side, unit) && !given.some((name) => fold(name) === fold(unit.name)))
    .map(({ name }) => h("option", { value: name }, title(String(name))));
  const menu = h("select", { ariaLabel: "Add a unit's bonus" }, h("option", { value: "" }, "Add a unit"), others);
  menu.onchange = () => {
    const row = rows.appendChild(unitRow(editor, owner, menu.value));
    menu.selectedOptions[0].remove();
    row.querySelector("input")?.focus();
  };
  const part = h("details", { open: given.length > 0 }, h("summary", {}, "Lifeforms"), h("div", "stack", rows, menu));
  return editor.host.form.at(part, () => [...owner.where(), "lifeforms"]);
}
