// A side's groups, each with all its figures, and what an empty field stands for.

import { isTable } from "../model/entered.js";
import { Foldout } from "../ui/controls.js";
import { around, button, focusNext, h } from "../ui/dom.js";
import { field, numberIfClear } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { figure, fold, freeName, percent } from "../ui/words.js";
import { isOgame, sideFields } from "./facts.js";
import { gameField, get, listOf } from "./keys.js";
import { lifeformBonus } from "./lifeforms.js";
import { listedGroups, unseenLevel } from "./ogame.js";
import { sentKey } from "./state.js";

/** @import { BattleField, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Entry, Keys } from "../model/entered.js" */
/** @import { Owner } from "./editor.js" */

/** The hits that a group's line lists. */
const HITS_SHOWN = 3;

/** What a ship that is put together in the shipyard asks for. The rest follows from its parts. */
const OF_PARTS = ["name", "count", "chassis"];

/** @type {BattleField} */
const COMPONENTS = {
  key: "components",
  label: "Components",
  kind: "text",
  usual: "Such as 3 Laser, 1 Plating",
  choices: [],
  start: null,
};

/** @param {Owner} owner */
function chassisOf({ scenario }) {
  return listOf(scenario.shipyard?.chassis).flatMap((it) => (isTable(it) && it.name ? [String(it.name)] : []));
}

/** A group's usual fields and its rarer ones. @param {Owner} owner @param {Keys} group */
function fieldsOf(owner, group) {
  const { group: usual, more } = owner.game;
  const built = chassisOf(owner);
  /** @param {BattleField} own */
  const withBuilt = (own) =>
    own.key === "chassis"
      ? { ...own, choices: [...built, ...own.choices.filter((it) => !built.map(fold).includes(fold(it)))] }
      : own;
  const all = usual.map(withBuilt);
  if (!group.components && !built.map(fold).includes(fold(group.chassis))) return { usual: all, more };
  const others = all.filter(({ key }) => !OF_PARTS.includes(key)).map((own) => ({ ...own, usual: "From its parts" }));
  return { usual: [...all.filter(({ key }) => OF_PARTS.includes(key)), COMPONENTS], more: [...others, ...more] };
}

/** What a side's or a guess's field means when it is empty. @param {Owner} owner @param {BattleField} own */
export function usualOfOwner(owner, own) {
  const defenders = owner.isGuess ? get(owner.scenario.defender, own) : undefined;
  return defenders ?? unseenLevel(owner, own) ?? own.usual;
}

/** A group has what its design gives, and then what its side has. @param {Owner} owner @param {Keys} group @param {BattleField} own */
function usualOfGroup(owner, group, own) {
  const design = owner.scenario.designs?.find((it) => fold(it.name) === fold(group.name));
  const ofSide = sideFields(owner.game, owner.side).find((it) => it.key === own.key);
  const inherited = ofSide && (get(owner.army.value, ofSide) ?? usualOfOwner(owner, ofSide));
  return get(design, own) ?? inherited ?? lifeformBonus(owner, group, own.key) ?? own.usual;
}

/** What the engine has worked out for a group, where its game has such figures. @param {UnitSheetAnswer["units"][number]} row */
function derivedWords({ dodge, damage_a_hit: damages }) {
  if (typeof dodge === "number") return `It dodges ${percent(dodge)} of shots.`;
  const hits = Object.entries(isTable(damages) ? damages : {})
    .filter(([, damage]) => damage > 0)
    .map(([name, damage]) => `${figure(damage)} to ${name}`);
  return hits.length > 0 ? `One hit does ${hits.slice(0, HITS_SHOWN).join(", ")}.` : "";
}

/** @param {Owner} owner @param {Entry} group @param {number} index */
function groupView(owner, group, index) {
  const { side, sent } = owner;
  const fields = fieldsOf(owner, group.keys);
  /** @param {BattleField} own */
  function fieldsFor(own) {
    if (own.key === "wave" && side !== "attacker") return false;
    if (own.key !== "count" || !sent) return gameField(group, own, usualOfGroup(owner, group.keys, own));
    return [
      gameField(group, { ...own, label: "You have" }),
      field(sent.at(sentKey(group.keys)), { label: "Send", usual: "All" }),
    ];
  }
  /** @param {MouseEvent} event */
  const remove = (event) => {
    const card = around(event, "section");
    group.set(undefined);
    focusNext(() => card?.querySelector(".add"));
  };
  const row = owner.isGuess ? undefined : owner.derived.filter((it) => it.side === side)[index];
  const more = fields.more.map(fieldsFor).filter(Boolean);
  const isWanted = fields.more.some((own) => get(group.value, own) !== undefined);
  return h(
    "div",
    { className: "stack group", role: "group", "aria-label": "A group" },
    h("div", "fields", fields.usual.map(fieldsFor)),
    h(Remarks, { path: group.path }),
    h("div", "heading", h("span", "faint", row && derivedWords(row)), button("Remove", remove, "quiet")),
    more.length > 0 && h(Foldout, { summary: "More figures", isWanted }, h("div", "fields", more)),
  );
}

/** The groups that have no place in a list of units, and a way to add one. @param {Owner} owner */
export function groupsView(owner) {
  const { game, side } = owner;
  const units = owner.army.at("units");
  const listed = [...listedGroups(owner).values()];
  /** @param {MouseEvent} event */
  function add(event) {
    const card = around(event, "section");
    const [chassis] = chassisOf(owner);
    const starts = game.group.flatMap(({ key, start }) => (start === null ? [] : [[key, numberIfClear(start)]]));
    units.add({
      name: freeName(
        "Group",
        units.items.map((it) => it.keys.name),
      ),
      ...(chassis ? { count: 10, chassis } : Object.fromEntries(starts)),
    });
    focusNext(() => card?.querySelector(".group:last-child input"));
  }
  const ofOgame = side === "attacker" ? "Add an ally, a wave or a bonus" : "Add an ally or a bonus";
  return [
    h(
      "div",
      "stack",
      units.items.flatMap((group, at) => (listed.includes(at) ? [] : [groupView(owner, group, at)])),
    ),
    h("div", "row", button(isOgame(game) ? ofOgame : "Add a design", add, "add")),
  ];
}
