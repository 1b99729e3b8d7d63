// Ferion's campaign: each player's news, whose items open their replays.

import { writeAddress } from "../address.js";
import { ask, example, Latest, mistakeOf, textOf } from "../api.js";
import { button, download, figure, fill, h, interval, percent, short, table } from "../dom.js";
import { choices, field, fileButton } from "../field.js";
import { Form, remark } from "../form.js";
import { openReplay } from "../replay/dialog.js";
import { Task } from "../task.js";
import { openRules } from "./notes.js";

/** @import { BattleCampaignRequest, News, Outlook, Remark, ReportedBattle, Story } from "../../types/questions.js" */
/** @import { Options } from "../api.js" */
/** @typedef {{campaign: string, seed: number, viewer?: string | null, trial?: number}} State A `viewer` of null is everyone. */
/** @typedef {{warnings: Remark[]}} Warned */

/** How many times a campaign is played for its odds. */
const RUNS = 2000;

// The keys of a request decide which of three answers it gets.

/** @param {BattleCampaignRequest} keys @param {Options} options */
const askStory = async (keys, options) => /** @type {Story & Warned} */ (await ask("battle/campaign", keys, options));

/** @param {State} state @param {string} report */
const askReport = async (state, report) =>
  /** @type {ReportedBattle} */ (await ask("battle/campaign", { ...state, report }));

/** @param {State} state @param {Options} options */
const askOutlook = async ({ campaign, seed }, options) =>
  /** @type {Outlook & Warned} */ (await ask("battle/campaign", { campaign, seed, runs: RUNS }, options));

/** A campaign is typed as text, so a reading is named by what to type. @param {string} lines */
function withLines(lines) {
  return `With “${lines.replaceAll("\n", "” and “")}” at the top of the campaign`;
}

/** @param {Story} story */
function standing({ planets, fleets, readings }) {
  const planetRows = planets.map(({ name, at, owner, state, seen, queue }) => [
    `${name} (${at})`,
    owner + (state && !queue ? `, as seen on day ${seen}` : ""),
    ...(state ? [state.energy, state.troops, state.population].map(figure) : ["?", "?", "?"]),
  ]);
  const groupRows = fleets.flatMap((fleet) =>
    fleet.units.map(({ name, survivors, count, health }) => [
      `${fleet.name}: ${name}`,
      fleet.at,
      `${figure(survivors)} of ${figure(count)}`,
      health ? `${Math.round(health)}%` : "",
    ]),
  );
  return [
    table(["Planet", "Owner", "Energy", "Troops", "Population"], planetRows, "ll"),
    table(["Fleet", "Place", "Ships left", "Health"], groupRows, "ll"),
    openRules(readings.map((it) => `${withLines(it.switch)}, the same dice give ${it.planet} to ${it.player}.`)),
  ];
}

/** @param {Outlook & Warned} outlook */
function outlookView({ planets, players, readings, idle_orders, warnings }) {
  const holders = planets.flatMap(({ name, holders }) =>
    holders.map(({ player, chance }) => [name, player, percent(chance.p), interval(chance)]),
  );
  const losses = players.map((it) => [
    it.name,
    figure(it.ships),
    figure(it.ships_lost.mean),
    short(it.value_lost.mean),
  ]);
  const doubts = readings.map(
    (it) => `${withLines(it.switch)}, ${it.player} holds ${it.planet} ${percent(it.chance.p)} of the time.`,
  );
  return [
    table(["Planet", "Held at the end by", "Chance", "Range"], holders, "ll"),
    ...idle_orders.map((sentence) => h("p", "why", sentence)),
    table(["Player", "Ships", "Ships lost", "Value lost"], losses),
    openRules(doubts),
    ...warnings.map((warning) => remark(warning, "doubt")),
    h("p", "faint", "Losses are averages. Ranges are 95% confidence intervals."),
  ];
}

/** @type {import("../app.js").Screen} */
export async function campaignScreen(root, given, left) {
  const state = /** @type {State} */ (given ?? { campaign: await textOf(await example("ferion-campaign")), seed: 1 });
  const entry = h("div");
  const tabs = h("div");
  const news = h("div", "stack");
  const ending = h("div", "stack");
  const notices = h("div", "stack");
  const form = new Form(notices);
  const odds = new Task(left);
  const latest = new Latest();
  left.addEventListener("abort", () => latest.stop());
  /** @param {unknown} thrown */
  const showMistake = (thrown) => form.show(mistakeOf(thrown));

  /** @param {News} item */
  function newsItem({ day, player, text, report }) {
    return h(
      "article",
      "stack news",
      h("span", "faint", `Day ${day}${state.viewer ? "" : `, for ${player}`}`),
      h("p", {}, text),
      report && button("Watch the battle", () => askReport(state, report).then(openReplay, showMistake)),
    );
  }

  /** @param {string[]} players */
  function drawTabs(players) {
    /** @type {[string, string][]} */
    const views = players.map((name) => [name, name]);
    views.push(["", "Everyone"]);
    fill(
      tabs,
      choices("Whose news to show", views, state.viewer ?? "", (name) => update({ viewer: name || null })),
    );
  }

  /** @param {Partial<State>} change */
  function update(change) {
    writeAddress("campaign", Object.assign(state, change));
    if ("campaign" in change) odds.reset();
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      const { players, warnings } = await askStory({ ...state, viewer: null }, { signal });
      if (state.viewer !== null && !players.includes(state.viewer ?? "")) state.viewer = players[0];
      const story = await askStory(state, { signal });
      form.warn(warnings);
      if (!("viewer" in change)) drawTabs(players);
      news.classList.remove("stale");
      fill(news, story.news.map(newsItem), story.news.length === 0 && h("p", "faint", "There is no news."));
      fill(ending, standing(story));
    };
    latest.run(work, (mistake) => {
      form.show(mistake);
      news.classList.add("stale");
    });
  }

  /** @param {string} campaign */
  function load(campaign) {
    const box = field(
      { label: "Players, planets, fleets and orders, as TOML", kind: "area", rows: 30 },
      campaign,
      (text) => update({ campaign: String(text ?? "") }),
    );
    fill(entry, form.at(box, ["campaign"]));
    update({ campaign });
  }

  /** @param {File} file */
  const open = (file) => textOf(file).then(load, showMistake);
  const save = button("Download", () => download("campaign.toml", state.campaign));
  const again = button("Play it with new dice", () => update({ trial: (state.trial ?? 0) + 1 }));
  const weigh = () => odds.run(async (options) => outlookView(await askOutlook(state, options)));
  const aboutOdds = h(
    "span",
    "faint",
    `It plays the campaign ${figure(RUNS)} times, and counts every player's fleets.`,
  );
  const results = [
    h("section", "card", h("div", "row spread", h("h1", {}, "News"), tabs, again), notices, news),
    h("section", "card", h("h2", {}, "At the end"), ending),
    h(
      "section",
      "card",
      h("div", "row spread", button("Work out the odds", weigh, "primary"), aboutOdds),
      odds.element,
    ),
  ];
  const heading = h(
    "div",
    "row spread",
    h("h2", {}, "A Ferion campaign"),
    h("div", "row", fileButton("Open a file", open), save),
  );
  fill(root, h("div", "columns even", h("div", "stack", results), h("section", "card", heading, entry)));
  load(state.campaign);
  return open;
}
