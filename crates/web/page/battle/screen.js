// The battle screen: a scenario on one side, and on the other what follows from it.

import { ask } from "../api.js";
import { question, useAnswer } from "../model/answers.js";
import { isTable } from "../model/entered.js";
import { attempt, tell } from "../model/notice.js";
import { goTo } from "../model/place.js";
import { choices, fileButton, Menu } from "../ui/controls.js";
import { button, download, h } from "../ui/dom.js";
import { Form, inLabels, Remarks, remark } from "../ui/form.js";
import { TextBox } from "../ui/text.js";
import { title } from "../ui/words.js";
import { untilAnswered } from "../ui/working.js";
import { DesignTool } from "./design.js";
import { editorView } from "./editor.js";
import { battleFacts, FACTS, isOgame } from "./facts.js";
import { MarginTool } from "./margin.js";
import { MissilesTool } from "./missiles.js";
import { exampleBattle, forForm, keysOf, openScenario, rulesOf } from "./open.js";
import { PlanTool } from "./plan.js";
import { Chances, lossesCard, useOdds } from "./results.js";
import { battleOf, fought, newSeed, owned, replaceBattle, withOwnShipyard } from "./state.js";
import { SweepTool } from "./sweep.js";
import { TargetsTool } from "./targets.js";
import { WatchTool } from "./watch.js";

/** @import { BattleGameForm } from "../../types/questions.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Facts } from "./facts.js" */
/** @import { Scenario } from "./keys.js" */
/** @import { Battle } from "./state.js" */
/** @typedef {{state: Entry<Battle>, game: BattleGameForm, facts: Facts}} Subject The battle that is entered. */

const FIRST_GAME = "ogame";
const SENT_IN_TEXT =
  "The text has all your ships, and the odds are for all of them. The form still has your choice of ships to send.";

/** @param {Scenario | string} scenario */
async function textOf(scenario) {
  return typeof scenario === "string" ? scenario : (await ask("battle/read", { scenario })).text;
}

/** @param {Subject} subject */
function toolbar({ state, game, facts }) {
  const isText = typeof state.value.scenario === "string";
  const examples = facts.examples.filter(
    ({ path }) => path.startsWith(`battle/${game.rules}-`) && /(?<!campaign)\.toml$/.test(path),
  );
  const items = examples.map(({ name, about }) => ({
    name: title(name.slice(game.rules.length + 1)),
    about,
    act: () =>
      attempt(async () => {
        replaceBattle(state, withOwnShipyard(await exampleBattle(name), state.value));
        tell({ text: "The example has replaced your battle.", offersUndo: true });
      }),
  }));
  const toText = async () => state.at("scenario").set(await textOf(owned(state.value)));
  async function toForm() {
    const text = String(state.value.scenario);
    if (rulesOf(text) === game.rules) state.at("scenario").set(await keysOf(text));
    else await openScenario(text);
  }
  const save = async () => download("scenario.toml", await textOf(fought(state.value)));
  return h(
    "div",
    "row spread",
    choices(
      "Game",
      facts.games.map((it) => [it.rules, it.name]),
      game.rules,
      (rules) => goTo("battle", rules),
    ),
    h(
      "div",
      "row",
      h(Menu, { label: "Examples", items }),
      fileButton("Open a file"),
      button("Download", () => attempt(save)),
      button(isText ? "Edit as a form" : "Edit as text", () => attempt(isText ? toForm : toText)),
    ),
  );
}

/** @param {Subject} subject */
function notesView({ state }) {
  const notes = (state.value.notes ?? []).map((note) => remark({ ...inLabels(note), line: note.line }, "doubt"));
  const dismiss = button("Dismiss", () => state.at("notes").amend(undefined), "quiet");
  return notes.length > 0 && h("div", "card notice", h("div", "stack", notes), dismiss);
}

/** @param {Subject} entered */
function BattleView(entered) {
  const { state, facts } = entered;
  const { scenario, sent } = state.value;
  const odds = useOdds(state.value);
  const hasDerived = typeof scenario !== "string" && !isOgame(entered.game);
  const sheet = useAnswer(hasDerived ? question("battle/units", { scenario: owned(state.value) }) : undefined);
  // A text may name another game than that of its tab.
  const game = facts.gameOf(rulesOf(scenario)) ?? entered.game;
  const subject = { ...entered, game };
  const catalogue = isOgame(game) ? facts.catalogue : [];
  const entry =
    typeof scenario === "string"
      ? h(
          "div",
          "card",
          h(TextBox, { entry: state.at("scenario"), label: "The scenario, as TOML" }),
          sent && h("p", "faint", SENT_IN_TEXT),
        )
      : [
          h(Remarks, { path: ["scenario"] }),
          editorView({ state, scenario, game, catalogue, derived: sheet.latest?.units ?? [] }),
        ];
  const isPlaced = odds.mistake?.path?.length;
  return [
    toolbar(entered),
    notesView(subject),
    h(
      "div",
      "columns",
      h(Form, { mistake: isPlaced ? odds.mistake : undefined, warnings: odds.warnings }, entry),
      h(
        "div",
        "stack",
        h(Chances, { ...subject, odds }),
        h(PlanTool, subject),
        game.shipyard.length > 0 && h(DesignTool, subject),
        isOgame(game) && h(TargetsTool, subject),
        h(WatchTool, { ...subject, guess: odds.shown?.guess ?? undefined }),
        lossesCard(odds, game),
        h(MarginTool, subject),
        h(SweepTool, subject),
        isOgame(game) && h(MissilesTool, subject),
      ),
    ),
  ];
}

/** Gives a game its first battle, or makes a text of keys that no form can hold. @param {string} tab */
async function prepare(tab) {
  const state = battleOf(tab);
  const game = (await battleFacts()).gameOf(tab);
  const { scenario } = state.value ?? {};
  if (!game) goTo("battle", FIRST_GAME);
  else if (scenario !== undefined) state.at("scenario").amend(await textOf(scenario));
  else
    state.amend({
      seed: newSeed(),
      ...(game.example ? await exampleBattle(game.example) : { scenario: { rules: tab, attacker: {}, defender: {} } }),
    });
}

/** @param {{tab: string}} props */
function View({ tab }) {
  const state = battleOf(tab);
  const facts = useAnswer(FACTS);
  const game = facts.answer?.gameOf(tab);
  const { scenario } = state.value ?? {};
  const isReady = typeof scenario === "string" || (rulesOf(scenario) === tab && forForm(scenario) !== undefined);
  const first = { key: JSON.stringify(["first battle", tab, scenario]), work: () => prepare(tab) };
  const preparing = useAnswer(facts.answer && !(isReady && game) ? first : undefined);
  if (!facts.answer || !game || !isReady) return untilAnswered(facts.answer ? preparing : facts);
  return h(BattleView, { state, game, facts: facts.answer });
}

/** @type {import("../screens.js").Screen} */
export const battle = {
  label: "Battle",
  View,
  tab: (tab) => tab || FIRST_GAME,
  state: battleOf,
  shared(tab) {
    const { example, notes, pasted, ...shared } = battleOf(tab).keys;
    return shared.scenario === undefined ? undefined : shared;
  },
  receive(linked, tab) {
    const scenario = (isTable(linked.scenario) && forForm(linked.scenario)) || linked.scenario;
    return { tab: tab || (rulesOf(scenario) ?? FIRST_GAME), state: { seed: newSeed(), ...linked, scenario } };
  },
};
