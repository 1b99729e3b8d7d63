// Ferion's campaign. Its tab is the player whose view it shows, and is empty for the view that has everything.

import { ask } from "../api.js";
import { FACTS } from "../battle/facts.js";
import { question, useAnswer } from "../model/answers.js";
import { isTable } from "../model/entered.js";
import { attempt } from "../model/notice.js";
import { goTo } from "../model/place.js";
import { openCampaignBattle } from "../replay/screen.js";
import { choices, fileButton, Menu } from "../ui/controls.js";
import { button, download, h } from "../ui/dom.js";
import { Form, inLabels, remark, sentences, showMistake } from "../ui/form.js";
import { TextBox } from "../ui/text.js";
import { figure, fold } from "../ui/words.js";
import { progressOf, untilAnswered } from "../ui/working.js";
import { useRef } from "../vendor/preact.js";
import { Builder } from "./builder.js";
import { asCampaign, campaignEntry, state } from "./keys.js";
import { namesIn, ordersCard } from "./lists.js";
import { CampaignMap } from "./map.js";
import { exampleCampaign, keysOf, replaceCampaign } from "./open.js";
import { knownChart, newsView, outlookView, standingView } from "./story.js";

/** @import { BattleGameForm, Outlook, Remark, Story } from "../../types/questions.js" */
/** @import { Mistake, Request } from "../api.js" */
/** @import { Outcome, Question } from "../model/answers.js" */
/** @import { Campaign } from "./keys.js" */
/** @typedef {Story & {warnings: Remark[]}} Told */

/** How many times a campaign is played for its odds. */
const RUNS = 2000;

const BLANK = { rules: "ferion", players: [{ name: "Player 1" }, { name: "Player 2" }] };
const HIDDEN_MISTAKE = { message: "The campaign has a mistake.", hint: "Choose “Everyone” to see it and mend it." };
const HIDDEN_DOUBT = { message: "The campaign has something doubtful.", hint: "Choose “Everyone” to see what." };
const HIDDEN_ODDS = "The odds rest on ships that are hidden from this player, so they are only under “Everyone”.";

/** The keys of a request decide which of three answers it gets. @template Answer @param {Request<"battle/campaign">} keys */
function campaignQuestion(keys, isSlow = false) {
  return /** @type {Question<Answer>} */ (question("battle/campaign", keys, { isSlow }));
}

async function asText() {
  const { campaign } = state.value;
  return typeof campaign === "string" ? campaign : (await ask("battle/read", { scenario: campaign })).text;
}

function editingButtons() {
  const { campaign } = state.value;
  const isText = typeof campaign === "string";
  const toggle = async () => campaignEntry.set(isText ? await keysOf(campaign) : await asText());
  const items = [
    { name: "An empty campaign", act: () => replaceCampaign(BLANK, "An empty one") },
    { name: "The example", act: () => attempt(async () => replaceCampaign(await exampleCampaign(), "The example")) },
  ];
  return h(
    "div",
    "row",
    h(Menu, { label: "New", items }),
    fileButton("Open a file"),
    button("Download", () => attempt(async () => download("campaign.toml", await asText()))),
    button(isText ? "Edit on the map" : "Edit as text", () => attempt(toggle)),
  );
}

/** @param {Outcome<Told>} story @param {BattleGameForm} game @param {import("../ui/dom.js").Child} withoutNews */
function storyCards(story, game, withoutNews) {
  const { latest, answer } = story;
  const trial = state.at("trial");
  const again = button("Play it with new dice", () => trial.set(Number(trial.value ?? 0) + 1), "quiet");
  /** @param {string} report */
  const watch = (report) => openCampaignBattle({ ...state.value, viewer: latest?.viewer, report });
  const stale = answer ? "" : "stale";
  return [
    h(
      "section",
      { className: "card", "aria-busy": story.isWorking },
      h("div", "heading", h("h2", {}, "News"), latest && again),
      latest ? h("div", `stack ${stale}`, newsView(latest, watch)) : withoutNews,
      progressOf(story),
    ),
    latest &&
      h(
        "section",
        `card standing ${stale}`,
        h("h2", {}, `At the end, on day ${latest.day}`),
        standingView(latest, game),
      ),
  ];
}

/** @param {Campaign} campaign @param {string} viewer */
function fleetsOf({ fleets = [] }, viewer) {
  return fleets.filter(({ owner }) => fold(owner) === fold(viewer)).map(({ name }) => String(name));
}

/** Nothing here comes from the campaign itself but the player's own orders. @param {{viewer: string, game: BattleGameForm}} props */
function PlayersView({ viewer, game }) {
  const { campaign } = state.value;
  const story = useAnswer(/** @type {Question<Told>} */ (campaignQuestion({ ...state.value, viewer })));
  const { mistake, latest } = story;
  const fleets = typeof campaign === "string" ? [] : fleetsOf(campaign, viewer);
  const [, list, index] = mistake?.path ?? [];
  const isOwn =
    list === "orders" && fleets.some((name) => fold(name) === fold(campaignEntry.at(list, index).keys.fleet));
  const told = mistake && (mistake.isPassing || isOwn ? { ...mistake, line: null } : HIDDEN_MISTAKE);
  return h(
    "div",
    "columns even",
    h(
      Form,
      { mistake: isOwn ? mistake : undefined },
      latest &&
        h(
          "section",
          "card",
          h("h2", {}, `The map as ${viewer} knows it`),
          h(CampaignMap, { chart: knownChart(latest) }),
        ),
      typeof campaign !== "string" && ordersCard(campaign, fleets, false),
      Boolean(latest?.warnings.length) && remark(HIDDEN_DOUBT, "doubt"),
    ),
    h("div", "stack", storyCards(story, game, told && remark(told)), h("p", "faint", HIDDEN_ODDS)),
  );
}

/** @param {Mistake} mistake @param {boolean} isText */
function whyNoNews(mistake, isText) {
  return [
    h(
      "p",
      {},
      "There is no news yet. ",
      isText && mistake.line && `Line ${mistake.line}: `,
      sentences(isText ? mistake : inLabels(mistake)),
    ),
    h("div", "row", Boolean(mistake.path?.length) && button("Show me where", showMistake)),
  ];
}

/** @param {{story: Outcome<Told>, game: BattleGameForm}} props */
function EveryonesView({ story, game }) {
  const { campaign, seed } = state.value;
  const { mistake } = story;
  const odds = useAnswer(/** @type {Question<Outlook>} */ (campaignQuestion({ campaign, seed, runs: RUNS }, true)), {
    waits: true,
  });
  const warnings = story.latest?.warnings ?? [];
  const isText = typeof campaign === "string";
  const entry = isText
    ? h("section", "card", h(TextBox, { entry: campaignEntry, label: "Players, planets, fleets and orders, as TOML" }))
    : h(Builder, { campaign, game, faults: (mistake ? [mistake] : warnings).map(({ path = [] }) => path) });
  const about = h("span", "faint", `It plays the campaign ${figure(RUNS)} times.`);
  return h(
    "div",
    "columns even",
    h(Form, { mistake: mistake?.path?.length ? mistake : undefined, warnings }, entry),
    h(
      "div",
      "stack",
      storyCards(story, game, mistake && whyNoNews(mistake, isText)),
      h(
        "section",
        { className: "card", hidden: Boolean(mistake) },
        h("div", "row spread", button("Work out the odds", odds.start, "primary"), about),
        untilAnswered(odds),
        odds.answer && outlookView(odds.answer, game),
      ),
    ),
  );
}

/** @param {{viewer: string, game: BattleGameForm}} props */
function CampaignView({ viewer, game }) {
  const { campaign } = state.value;
  const isText = typeof campaign === "string";
  const story = useAnswer(
    isText || !viewer ? /** @type {Question<Told>} */ (campaignQuestion(state.value)) : undefined,
  );
  // A text that is half typed names no players, so the last that it did name stay.
  const named = useRef(/** @type {string[]} */ ([]));
  named.current = isText ? (story.latest?.players ?? named.current) : namesIn(campaign, "players");
  /** @type {[string, string][]} */
  const views = [...new Set(named.current)].map((name) => [name, name]);
  // Going to “Everyone” unasked would show a player all that is hidden.
  const isGone = viewer && !isText && !named.current.some((name) => fold(name) === fold(viewer));
  const view = viewer ? h(PlayersView, { viewer, game, key: viewer }) : h(EveryonesView, { story, game });
  return [
    h(
      "div",
      "row spread",
      choices("Whose view to show", [["", "Everyone"], ...views], viewer, (name) => goTo("campaign", name)),
      !viewer && editingButtons(),
    ),
    isGone ? h("p", "card", `The campaign has no player named “${viewer}”. Choose another view.`) : view,
  ];
}

/** @param {{tab: string}} props */
function View({ tab }) {
  const facts = useAnswer(FACTS);
  const isEmpty = state.value?.campaign === undefined;
  const begin = async () => state.amend({ campaign: await exampleCampaign(), seed: 1 });
  const beginning = useAnswer(isEmpty ? { key: "first campaign", work: begin } : undefined);
  const game = facts.answer?.gameOf("ferion");
  return game && !isEmpty ? h(CampaignView, { viewer: tab, game }) : untilAnswered(game ? beginning : facts);
}

/** @type {import("../screens.js").Screen} */
export const campaign = {
  label: "Campaign",
  View,
  state: () => state,
  shared: () => state.value,
  // Release 0.1.0 had the viewer in the state.
  receive({ viewer, campaign, seed = 1, trial }, tab) {
    const keys = isTable(campaign) ? asCampaign(campaign) : campaign;
    return { tab: typeof viewer === "string" ? viewer : tab, state: { campaign: keys, seed, trial } };
  },
};
