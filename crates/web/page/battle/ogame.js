// What OGame's form has beyond its fields: a count for each of the game's units, and the gaps in a pasted report.

import { h, title } from "../dom.js";
import { field, fold } from "../field.js";
import { get, listOf } from "./keys.js";

/** @import { BattleField, BattleGameForm, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Editor, Owner } from "./editor.js" */
/** @import { Keys } from "./keys.js" */
/** @typedef {UnitSheetAnswer["units"]} Catalogue */

const STAYS_HOME = ["solar_satellite", "crawler"];
const NOT_SEEN = "Not seen";

/** The research that counts in a battle. */
const LEVELS = ["tech.weapons", "tech.shielding", "tech.armour"];

/** The lists of units: their kind in the catalogue, and the part of a report that shows them. */
const LISTS = [
  { heading: "Ships", kind: "ship", part: "fleet" },
  { heading: "Defences", kind: "defence", part: "defence" },
];

/** @param {BattleGameForm} game */
export function isOgame(game) {
  return game.rules === "ogame";
}

/** Whether most battles do without these fields of a side. @param {BattleGameForm} game @param {BattleField[]} fields */
export function areRare(game, fields) {
  return isOgame(game) && !fields.some(({ key }) => LEVELS.includes(key) || key.startsWith("resources."));
}

/** @param {Side} side @param {Catalogue[number]} unit */
export function canHave(side, { kind, name }) {
  return side === "defender" || (kind === "ship" && !STAYS_HOME.includes(String(name)));
}

/** The unit of a group that says no more than its unit and its count. @param {Catalogue} catalogue @param {Keys} group */
export function listedUnit(catalogue, group) {
  const isPlain = Object.keys(group).every((key) => key === "name" || key === "count");
  return isPlain ? catalogue.find((unit) => fold(unit.name) === fold(group.name)) : undefined;
}

/** @param {Editor} editor @param {Owner} owner @param {string} part */
function isUnseen({ scenario, host }, { side }, part) {
  return !host.isUnseenEmpty() && listOf(scenario[side]?.unseen).map(fold).includes(part);
}

/** What an empty level means if the report did not show it. @param {Editor} editor @param {Owner} owner @param {BattleField} level */
export function unseenLevel(editor, owner, level) {
  if (!LEVELS.includes(level.key) || !isUnseen(editor, owner, "research")) return undefined;
  return owner.isGuess ? (get(editor.scenario.attacker, level) ?? level.usual) : NOT_SEEN;
}

/** A count for each unit that the owner can have. @param {Editor} editor @param {Owner} owner */
export function unitLists(editor, owner) {
  const { catalogue } = editor;
  const { units } = owner;
  return LISTS.map(({ heading, kind, part }) => {
    const isBlank = () => !units.some((group) => group.count && listedUnit(catalogue, group)?.kind === kind);
    const usual = () => (!owner.isGuess && isUnseen(editor, owner, part) && isBlank() ? NOT_SEEN : "0");
    const inputs = catalogue.flatMap((unit) => {
      const name = String(unit.name);
      const index = () => units.findIndex((group) => listedUnit(catalogue, group) === unit);
      if (unit.kind !== kind || (!canHave(owner.side, unit) && index() < 0)) return [];
      const input = field({ label: title(name) }, units[index()]?.count, (count) => {
        const groups = count === undefined ? [] : [{ name, count }];
        if (index() < 0) units.push(...groups);
        else units.splice(index(), 1, ...groups);
        editor.changed();
      });
      editor.keepUsual(input, usual);
      editor.host.form.at(input, () => [...owner.where(), "units", index(), "count"]);
      return [editor.host.form.at(input, () => [...owner.where(), "units", index()])];
    });
    return inputs.length > 0 && h("fieldset", "catalogue", h("legend", {}, heading), inputs);
  });
}
