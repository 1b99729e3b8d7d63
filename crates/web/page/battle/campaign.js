// Ferion's campaign: each player's news, whose items open their replays.

import { writeAddress } from "../address.js";
import { ask, example, Latest, textOf } from "../api.js";
import { button, download, figure, fill, h, interval, percent, short, table } from "../dom.js";
import { choices, Form, field, fileButton, Task } from "../form.js";
import { openReplay } from "../replay/dialog.js";

/** @import { Json } from "../dom.js" */

/** @param {Json} story */
function standing({ planets, fleets }) {
  const planet = (/** @type {Json} */ { name, at, owner, state, seen, queue }) => [
    `${name} (${at})`,
    owner + (state && !queue ? `, seen on day ${seen}` : ""),
    ...["energy", "troops", "population"].map((key) => (state ? figure(state[key]) : "?")),
  ];
  const groups = (/** @type {Json} */ fleet) =>
    fleet.units.map((/** @type {Json} */ it) => [
      `${fleet.name}: ${it.name}`,
      fleet.at,
      `${figure(it.survivors)} of ${figure(it.count)}`,
      it.health ? `${Math.round(it.health)}%` : "",
    ]);
  return [
    table(["Planet", "Owner", "Energy", "Troops", "People"], planets.map(planet), "ll"),
    table(["Fleet", "At", "Ships", "Health"], fleets.flatMap(groups), "ll"),
  ];
}

/** @param {Json} outlook */
function outlookView({ planets, players }) {
  const holders = (/** @type {Json} */ planet) =>
    planet.holders.map((/** @type {Json} */ it) => [planet.name, it.player, percent(it.chance.p), interval(it.chance)]);
  const losses = (/** @type {Json} */ it) => [
    it.name,
    figure(it.ships),
    figure(it.ships_lost.mean),
    short(it.value_lost.mean),
  ];
  return [
    table(["Planet", "Held at the end by", "Chance", "95% interval"], planets.flatMap(holders), "ll"),
    table(["Player", "Ships", "Lost", "Value lost"], players.map(losses)),
  ];
}

/** @type {import("../app.js").Screen} */
export async function campaignScreen(root, given, left) {
  const state = given ?? { campaign: await textOf(await example("ferion-campaign")), seed: 1 };
  const [entry, tabs, news, rest, notices] = [
    h("div"),
    h("div"),
    h("div", "stack"),
    h("div", "stack"),
    h("div", "stack"),
  ];
  const [form, latest, odds] = [new Form(notices), new Latest(), new Task(left)];
  left.addEventListener("abort", () => latest.stop());

  /** @param {Json} item */
  function newsItem({ day, player, text, report }) {
    const watch = () => ask("battle/campaign", { ...state, report }).then(openReplay, (mistake) => form.show(mistake));
    return h(
      "article",
      "stack news",
      h("span", "faint", `Day ${day}${state.viewer ? "" : `, for ${player}`}`),
      h("p", {}, text),
      report && button("Watch the battle", watch),
    );
  }

  /** @param {Json} change */
  function update(change) {
    writeAddress("campaign", Object.assign(state, change));
    if ("campaign" in change) odds.reset();
    const work = async (/** @type {AbortSignal} */ signal) => {
      const { players, warnings } = await ask("battle/campaign", { ...state, viewer: null }, { signal });
      if (state.viewer !== null && !players.includes(state.viewer)) state.viewer = players[0];
      const story = await ask("battle/campaign", state, { signal });
      form.clear();
      for (const warning of state.viewer ? [] : warnings) form.add(warning, "doubt");
      const views = [...players.map((/** @type {string} */ name) => [name, name]), ["", "Everyone"]];
      if (!("viewer" in change))
        fill(
          tabs,
          choices("Whose news", views, state.viewer ?? "", (name) => update({ viewer: name || null })),
        );
      news.classList.remove("stale");
      fill(news, story.news.map(newsItem), story.news.length === 0 && h("p", "faint", "There is no news."));
      fill(rest, standing(story));
    };
    latest.run(work, (mistake) => {
      form.show(mistake);
      news.classList.add("stale");
    });
  }

  /** @param {string} campaign */
  function load(campaign) {
    fill(
      entry,
      form.at(
        field({ label: "Players, planets, fleets and orders, as TOML", kind: "area", rows: 30 }, campaign, (text) =>
          update({ campaign: text ?? "" }),
        ),
        ["campaign"],
      ),
    );
    update({ campaign });
  }

  const open = (/** @type {File} */ file) => textOf(file).then(load, (mistake) => form.show(mistake));
  const weigh = () =>
    odds.run(async (options) =>
      outlookView(await ask("battle/campaign", { campaign: state.campaign, seed: state.seed, runs: 2000 }, options)),
    );
  const actions = h(
    "div",
    "row",
    fileButton("Open a file", open),
    button("Download", () => download("campaign.toml", state.campaign)),
  );
  const again = button("Play it again", () => update({ trial: (state.trial ?? 0) + 1 }));
  fill(
    root,
    h(
      "div",
      "columns even",
      h(
        "div",
        "stack",
        h("section", "card", h("div", "row spread", h("h1", {}, "News"), tabs, again), notices, news),
        h("section", "card", h("h2", {}, "At the end"), rest),
        h(
          "section",
          "card",
          h(
            "div",
            "row spread",
            button("Work out the odds", weigh, "primary"),
            h("span", "faint", "Of 2,000 campaigns, with every fleet known"),
          ),
          odds.element,
        ),
      ),
      h("section", "card", h("div", "row spread", h("h2", {}, "A Ferion campaign"), actions), entry),
    ),
  );
  load(state.campaign);
  return open;
}
