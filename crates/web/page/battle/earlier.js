// What the player saw in earlier battles against the same enemy.

import { isTable } from "../model/entered.js";
import { Foldout } from "../ui/controls.js";
import { around, button, focusNext, h } from "../ui/dom.js";
import { field, fields } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { title } from "../ui/words.js";
import { SIDES } from "./facts.js";
import { asTyped } from "./keys.js";

/** @import { Entry } from "../model/entered.js" */
/** @import { Editing } from "./editor.js" */

const ABOUT =
  "Where you do not know one of the enemy's figures, type a range, such as 8..14. What you saw of earlier battles then narrows it. Leave empty what you did not see.";

const PLANET = {
  energy: { label: "Energy left" },
  troops: { label: "Troops left" },
  population: { label: "Population left" },
  buildings: { label: "Buildings left" },
};

/** Counts by name in one field. @param {Entry} entry @param {string} label @param {string} usual */
function countsField(entry, label, usual) {
  return field(entry, { label, usual: `Such as ${usual}`, kind: "text", isWide: true, value: asTyped(entry.value) });
}

/** @param {Entry} hit @param {string[]} names */
function hitView(hit, names) {
  return h(
    "div",
    "row",
    field(hit.at("by"), { label: "A hit by", kind: "text", suggestions: names }),
    field(hit.at("on"), { label: "On", kind: "text", suggestions: names }),
    field(hit.at("damage"), { label: "Did this damage" }),
    button("Remove the hit", () => hit.set(undefined), "quiet"),
    h(Remarks, { path: hit.path }),
  );
}

/** @param {Editing} editing @param {Entry} battle */
function battleView({ scenario, game }, battle) {
  const [own, enemy] = SIDES.map((side) => (scenario[side]?.units ?? []).map(({ name }) => String(name)));
  const [scout = "Scout", guard = "Guard"] = [own[0], enemy[0]];
  const hits = battle.at("hits");
  /** @param {MouseEvent} event */
  const remove = (event) => {
    const card = around(event, "section");
    battle.set(undefined);
    focusNext(() => card?.querySelector(".add"));
  };
  const length = ["rounds", "cycles"].find((key) => key in battle.keys) ?? "rounds";
  return h(
    "div",
    { className: "stack group", role: "group", "aria-label": "An earlier battle" },
    h(
      "div",
      "fields roomy",
      countsField(battle.at("sent"), "You sent", `6 ${scout}`),
      countsField(battle.at("survivors"), "Survivors", `0 ${scout}, 9 ${guard}`),
      field(battle.at(length), { label: `${title(game.round_name)}s` }),
      field(battle.at("winner"), { label: "Winner", usual: "Not known", choices: [...SIDES, "draw"] }),
      field(battle.at("losses_last"), { label: "The enemy has not rebuilt its losses", kind: "switch", isWide: true }),
    ),
    isTable(scenario.defender?.planet) && fields(battle.at("planet"), PLANET),
    hits.items.map((hit) => hitView(hit, [...own, ...enemy])),
    h(Remarks, { path: battle.path }),
    h(
      "div",
      "row spread",
      button("Add a hit that you saw", () => hits.add({ by: guard, on: scout }), "quiet"),
      button("Remove the battle", remove, "quiet"),
    ),
  );
}

/** @param {Editing} editing */
export function earlierView(editing) {
  const battles = editing.state.at("scenario", "earlier_battles");
  /** @param {MouseEvent} event */
  function add(event) {
    const card = around(event, "section");
    battles.add({ losses_last: false });
    focusNext(() => card?.querySelector(".group:last-child input"));
  }
  const content = [
    h("p", "faint", ABOUT),
    h(Remarks, { path: battles.path }),
    h(
      "div",
      "stack",
      battles.items.map((battle) => battleView(editing, battle)),
    ),
    h("div", "row", button("Add an earlier battle", add, "add")),
  ];
  const summary = "An enemy that you only half know";
  return h(
    "section",
    { className: "card", "aria-label": "Earlier battles" },
    h(Foldout, { summary, isWanted: battles.items.length > 0 }, content),
  );
}
