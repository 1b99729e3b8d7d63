// What OGame's form has beyond its fields: a count for each of the game's units, and the gaps in a pasted report.

import { h } from "../ui/dom.js";
import { Field, field } from "../ui/field.js";
import { fold, title } from "../ui/words.js";
import { isOgame } from "./facts.js";
import { get, listOf } from "./keys.js";
import { sentKey } from "./state.js";

/** @import { BattleField, BattleGameForm, Side } from "../../types/questions.js" */
/** @import { Owner } from "./editor.js" */

const STAYS_HOME = ["solar_satellite", "crawler"];
const NOT_SEEN = "Not seen";

/** The research that counts in a battle. */
const LEVELS = ["tech.weapons", "tech.shielding", "tech.armour"];

/** The lists of units: their kind in the catalogue, and the part of a report that shows them. */
const LISTS = [
  { heading: "Ships", kind: "ship", part: "fleet" },
  { heading: "Defences", kind: "defence", part: "defence" },
];

/** Whether most battles do without these fields of a side. @param {BattleGameForm} game @param {BattleField[]} fields */
export function areRare(game, fields) {
  return isOgame(game) && !fields.some(({ key }) => LEVELS.includes(key) || key.startsWith("resources."));
}

/** @param {Side} side @param {Owner["catalogue"][number]} unit */
export function canHave(side, { kind, name }) {
  return side === "defender" || (kind === "ship" && !STAYS_HOME.includes(String(name)));
}

/** For each unit, the index of the first group that says no more than that unit and its count. @param {Owner} owner */
export function listedGroups({ army, catalogue }) {
  /** @type {Map<string, number>} */
  const listed = new Map();
  for (const [index, { keys }] of army.at("units").items.entries()) {
    const isPlain = Object.keys(keys).every((key) => key === "name" || key === "count");
    const unit = isPlain && catalogue.find(({ name }) => fold(name) === fold(keys.name));
    if (unit && !listed.has(String(unit.name))) listed.set(String(unit.name), index);
  }
  return listed;
}

/** @param {Owner} owner @param {string} part */
function isUnseen({ state, scenario, side }, part) {
  return !state.value.unseen_as_empty && listOf(scenario[side]?.unseen).map(fold).includes(part);
}

/** What an empty level means if the report did not show it. @param {Owner} owner @param {BattleField} level */
export function unseenLevel(owner, level) {
  if (!LEVELS.includes(level.key) || !isUnseen(owner, "research")) return undefined;
  return owner.isGuess ? (get(owner.scenario.attacker, level) ?? level.usual) : NOT_SEEN;
}

/** @param {Owner} owner @param {string} name @param {number | undefined} index Of its group. @param {string} usual */
function unitRow(owner, name, index, usual) {
  const units = owner.army.at("units");
  /** The whole list is written, so that typing a count is one step even when it adds the group. @param {unknown} count */
  function onChange(count) {
    const all = units.items.map((it) => it.value);
    units.type(
      all.toSpliced(listedGroups(owner).get(name) ?? all.length, 1, ...(count === undefined ? [] : [{ name, count }])),
      name,
    );
  }
  const group = index === undefined ? undefined : units.at(index);
  const count = group?.at("count");
  const label = title(name);
  const sent = group && owner.sent?.at(sentKey(group.keys));
  return h(
    "div",
    { className: "unit", key: name },
    h(Field, { label, usual, value: count?.value, onChange, path: count?.path, isAlone: true }),
    sent && field(sent, { label: `${label}, to send`, usual: "All" }),
  );
}

/** A count for each unit that the owner can have. @param {Owner} owner */
export function unitLists(owner) {
  const listed = listedGroups(owner);
  return LISTS.map(({ heading, kind, part }) => {
    const offered = owner.catalogue.filter(
      (it) => it.kind === kind && (canHave(owner.side, it) || listed.has(String(it.name))),
    );
    const names = offered.map(({ name }) => String(name));
    const isBlank = !names.some((name) => listed.has(name));
    const usual = !owner.isGuess && isBlank && isUnseen(owner, part) ? NOT_SEEN : "0";
    const columns =
      owner.sent &&
      h("div", { className: "unit faint", "aria-hidden": true }, h("span", {}, "You have"), h("span", {}, "Send"));
    const rows = names.map((name) => unitRow(owner, name, listed.get(name), usual));
    const className = owner.sent ? "catalogue sending" : "catalogue";
    return rows.length > 0 && h("fieldset", className, h("legend", {}, heading), columns, h("div", "units", rows));
  });
}
