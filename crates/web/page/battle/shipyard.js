// The prices or parts that a player builds ships from.

import { Foldout } from "../ui/controls.js";
import { around, button, focusNext, h } from "../ui/dom.js";
import { Remarks } from "../ui/form.js";
import { freeName, title } from "../ui/words.js";
import { gameField } from "./keys.js";

/** @import { BattleSection } from "../../types/questions.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Editing } from "./editor.js" */

const ABOUT =
  "Copy these from your game once. They stay when you paste an enemy. A cost can be a number, or by resource, as in “iron 500, crystal 150”.";

/** @param {Entry} list @param {BattleSection} section */
function partsView(list, { heading, fields }) {
  const noun = heading === "chassis" ? heading : heading.replace(/s$/, "");
  /** @param {Entry} part */
  function partView(part) {
    /** @param {MouseEvent} event */
    const remove = (event) => {
      const all = around(event, "fieldset");
      part.set(undefined);
      focusNext(() => all?.querySelector(".add"));
    };
    const inputs = fields.map((own) => gameField(part, own));
    return h(
      "div",
      { className: "stack group", role: "group", "aria-label": `A ${noun}` },
      h("div", "fields", inputs),
      h(Remarks, { path: part.path }),
      h("div", "row end", button(`Remove the ${noun}`, remove, "quiet")),
    );
  }
  /** @param {MouseEvent} event */
  function add(event) {
    const all = around(event, "fieldset");
    const taken = list.items.map((it) => it.keys.name);
    list.add({ name: freeName(title(noun), taken) });
    focusNext(() => all?.querySelector(".group:last-child input"));
  }
  return h(
    "fieldset",
    "stack",
    h("legend", {}, title(heading)),
    h("div", "stack", list.items.map(partView)),
    h("div", "row", button(`Add a ${noun}`, add, "add")),
  );
}

/** @param {Editing} editing */
export function shipyardView({ state, game }) {
  const yard = state.at("scenario", "shipyard");
  const prices = game.shipyard.map((own) => gameField(yard, own));
  const content = [
    h("p", "faint", ABOUT),
    h(Remarks, { path: yard.path }),
    h("div", "fields roomy", prices),
    game.shipyard_lists.map((section) => partsView(yard.at(section.heading), section)),
  ];
  const foldout = h(Foldout, { summary: "Your shipyard", isWanted: yard.value !== undefined }, content);
  return prices.length > 0 && h("section", { className: "card shipyard", "aria-label": "Shipyard" }, foldout);
}
