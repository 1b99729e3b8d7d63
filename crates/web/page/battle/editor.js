// Both sides of a scenario and the guesses at the defender, in the fields that its game asks for.

import { isSame, isTable } from "../model/entered.js";
import { Foldout } from "../ui/controls.js";
import { around, button, focusNext, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { freeName, title } from "../ui/words.js";
import { earlierView } from "./earlier.js";
import { isOgame, SIDES } from "./facts.js";
import { groupsView, usualOfOwner } from "./groups.js";
import { gameField, get } from "./keys.js";
import { Lifeforms } from "./lifeforms.js";
import { areRare, unitLists } from "./ogame.js";
import { PasteBox } from "./paste.js";
import { shipyardView } from "./shipyard.js";

/** @import { BattleGameForm, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Scenario } from "./keys.js" */
/** @import { Battle } from "./state.js" */
/**
 * @typedef {object} Editing
 * @property {Entry<Battle>} state
 * @property {Scenario} scenario
 * @property {BattleGameForm} game
 * @property {UnitSheetAnswer["units"]} catalogue OGame's, and empty for another game.
 * @property {UnitSheetAnswer["units"]} derived What the engine has worked out for each group.
 */
/** @typedef {Editing & {side: Side, army: Entry, isGuess: boolean, sent?: Entry}} Owner A side or a guess. */

/** The keys at the top of a scenario that a form may have no field for. */
const ONLY_IN_TEXT = { designs: "shared designs", observed_hit: "a hit that you observed" };

/** What a scenario has that its form cannot show. @param {Editing} editing */
function onlyInText({ game, scenario }) {
  const hidden = Object.entries(ONLY_IN_TEXT).flatMap(([key, words]) => (key in scenario ? [words] : []));
  const settings = Object.keys(isTable(scenario.settings) ? scenario.settings : {});
  const areAllShown = settings.every((key) => game.top.some((own) => own.key === `settings.${key}`));
  return areAllShown ? hidden : [...hidden, "some rare server settings"];
}

/** Everything that a side or a guess has. @param {Owner} owner */
function armyView(owner) {
  const { game, side, army } = owner;
  const [first, ...others] = game.sides[side].map(({ heading, fields }) => {
    const inputs = fields.map((own) => gameField(army, own, usualOfOwner(owner, own)));
    if (areRare(game, fields)) {
      const isWanted = fields.some((own) => get(army.value, own) !== undefined);
      return h(Foldout, { summary: heading, isWanted }, h("div", "fields pairs", inputs));
    }
    // Fields that make up one table give their heading as its label.
    const [table, inner] = fields[0].key.split(".");
    const remarks = inner && h(Remarks, { path: army.at(table).path, label: heading });
    return h("fieldset", {}, h("legend", {}, heading), h("div", "fields", inputs), remarks);
  });
  return [first, unitLists(owner), others, isOgame(game) && h(Lifeforms, owner), groupsView(owner)];
}

/** @param {Entry<Battle>} state */
export function addGuess(state) {
  const guesses = state.at("scenario", "guesses");
  guesses.add({
    name: freeName(
      "Guess",
      guesses.items.map((it) => it.keys.name),
    ),
    is_new: true,
  });
  focusNext(() => document.querySelector(".guess:last-child input"));
}

/** @param {Editing} editing @param {Side} side */
function sideView(editing, side) {
  const { state, scenario } = editing;
  const army = state.at("scenario", side);
  const sent = state.at("sent", side);
  const isChosen = sent.value !== undefined;
  const clear = () => {
    army.set({});
    sent.amend(undefined);
  };
  // A table with no key would be no choice at all, so this one keeps it while every field is empty.
  const choose = () => sent.set(isChosen ? undefined : { is_chosen: true });
  const isExample = army.value !== undefined && isSame(army.value, state.value.example?.[side]);
  return h(
    "section",
    { className: `card ${side}`, "aria-label": title(side) },
    h(
      "div",
      "heading",
      h("h2", {}, title(side), isExample && h("span", "tag", "Example")),
      h(
        "div",
        "row",
        (side === "attacker" || isChosen) && button(isChosen ? "Send all" : "Send only some", choose, "quiet"),
        side === "defender" && button("Add a guess", () => addGuess(state), "quiet"),
        button("Clear", clear, "quiet"),
      ),
    ),
    h(Remarks, { path: army.path }),
    h("p", "faint", String(scenario[side]?.name ?? "")),
    h(PasteBox, { ...editing, side }),
    armyView({ ...editing, side, army, isGuess: false, sent: isChosen ? sent : undefined }),
  );
}

/** @param {Editing} editing @param {Entry} army */
function guessView(editing, army) {
  /** @param {MouseEvent} event */
  const remove = (event) => {
    const editor = around(event, "[data-form]");
    army.set(undefined);
    focusNext(() => editor?.querySelector(".defender button"));
  };
  return h(
    "section",
    { className: "card defender guess", "aria-label": "A guess" },
    h("div", "heading", h("h2", {}, "A guess at the defender"), button("Remove the guess", remove, "quiet")),
    h("p", "faint", "Its units are added to the defender's. An empty field has the figure shown in grey."),
    h(Remarks, { path: army.path }),
    field(army.at("name"), { label: "Name of the guess", kind: "text" }),
    armyView({ ...editing, side: "defender", army, isGuess: true }),
  );
}

/** @param {Editing} editing */
export function editorView(editing) {
  const { state, scenario, game } = editing;
  const hidden = onlyInText(editing);
  const top = h(
    "div",
    "fields roomy",
    game.top.map((own) => gameField(state.at("scenario"), own)),
  );
  const isWanted = game.top.some((own) => get(scenario, own) !== undefined);
  const rules = isOgame(game) ? h(Foldout, { summary: "Server settings", isWanted }, top) : [h("h2", {}, "Rules"), top];
  return [
    hidden.length > 0 &&
      h("p", "card faint", `This battle also uses ${hidden.join(" and ")}. Press “Edit as text” to see more.`),
    h(
      "div",
      "sides",
      SIDES.map((side) => sideView(editing, side)),
    ),
    h(
      "div",
      "sides",
      state.at("scenario", "guesses").items.map((guess) => guessView(editing, guess)),
    ),
    (!isOgame(game) || "earlier_battles" in scenario) && earlierView(editing),
    shipyardView(editing),
    game.top.length > 0 && h("section", "card", rules),
  ];
}
