// A campaign, built on its map and in its fields.

import { gameField, listOf } from "../battle/keys.js";
import { Foldout } from "../ui/controls.js";
import { button, focusNext, h } from "../ui/dom.js";
import { Field } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { fold, freeName, listed } from "../ui/words.js";
import { useState } from "../vendor/preact.js";
import { campaignEntry, coordinatesOf, locate, verbOf } from "./keys.js";
import { namedLists, namesIn, ordersCard } from "./lists.js";
import { CampaignMap } from "./map.js";

/** @import { Keys, Path } from "../model/entered.js" */
/** @import { Campaign, List } from "./keys.js" */
/** @import { Building } from "./lists.js" */
/** @import { Chart, Leg } from "./map.js" */

const FIRST_FIGURES = { attack_ships: 100, hit_points: 500 };

/** A fleet's steps by day, if no battle stops it. @param {Campaign} campaign @param {Keys} fleet */
function stepsOf(campaign, fleet) {
  const orders = (campaign.orders ?? []).filter((order) => fold(order.fleet) === fold(fleet.name));
  let day = 0;
  return orders
    .toSorted((a, b) => Number(a.day) - Number(b.day))
    .flatMap((order) =>
      listOf(order[verbOf(order)]).map((place) => {
        day = Math.max(day + 1, Number(order.day) || 1);
        return { day, to: locate(campaign, place), attacks: verbOf(order) === "attack" };
      }),
    );
}

/** How things stand at the start, and what is ordered. @param {Campaign} campaign @returns {Chart} */
function chartOf(campaign) {
  const players = namesIn(campaign, "players");
  /** @param {Keys} entry */
  const piece = (entry) => {
    const at = locate(campaign, entry.at);
    const player = players.findIndex((name) => fold(name) === fold(entry.owner));
    return at ? [{ name: String(entry.name ?? entry.at), at, player }] : [];
  };
  /** @type {Leg[]} */
  const legs = [];
  for (const fleet of campaign.fleets ?? []) {
    for (const { at, player } of piece(fleet)) {
      let from = at;
      for (const { to, ...step } of stepsOf(campaign, fleet)) {
        if (to) legs.push({ ...step, from, to, player });
        from = to ?? from;
      }
    }
  }
  return {
    players,
    legs,
    planets: (campaign.planets ?? []).flatMap(piece),
    fleets: (campaign.fleets ?? []).flatMap(piece),
  };
}

/** @param {Campaign} campaign @param {List} list @param {string} place @param {Keys | undefined} planet The one at that place. */
function newEntry(campaign, list, place, planet) {
  /** @param {string} stem */
  const name = (stem) => freeName(stem, namesIn(campaign, list));
  const [owner] = planet ? [planet.owner] : namesIn(campaign, "players");
  if (list === "players") return { name: name("Player") };
  if (list === "designs") return { name: name("Design"), ...FIRST_FIGURES };
  if (list === "planets") return { name: name("Planet"), at: planet ? undefined : place, owner };
  const [design] = namesIn(campaign, "designs");
  const group = design ? { name: design, count: 10 } : { name: "Group 1", count: 10, ...FIRST_FIGURES };
  return { name: name("Fleet"), owner, at: planet?.name ?? place, units: [group] };
}

/** @param {Omit<Building, "wanted">} props */
export function Builder(props) {
  const { campaign, game } = props;
  const [place, setPlace] = useState("1:1");
  const [fleet, setFleet] = useState("");
  const [wanted, setWanted] = useState(/** @type {Path | undefined} */ (undefined));
  const chosen = coordinatesOf(place);
  const fleets = namesIn(campaign, "fleets");
  /** @param {Keys} entry */
  const isHere = (entry) => chosen && String(locate(campaign, entry.at)) === String(chosen);
  const planet = campaign.planets?.find(isHere);

  /** @param {List} list @param {number} index */
  function edit(list, index) {
    setWanted(["campaign", list, index]);
    focusNext(() => {
      document.querySelector(`.${list}-${index}`)?.setAttribute("open", "");
      return document.querySelector(`.${list}-${index} input`) ?? document.querySelector(`.${list}-${index} summary`);
    });
  }
  /** @param {List} list */
  function add(list) {
    campaignEntry.at(list).add(newEntry(campaign, list, place, planet));
    edit(list, campaign[list]?.length ?? 0);
  }
  const sent = campaign.fleets?.find(({ name }) => name === fleet) ?? campaign.fleets?.[0];
  /** @param {string} verb */
  function order(verb) {
    const day = sent ? (stepsOf(campaign, sent).at(-1)?.day ?? 0) + 1 : 1;
    campaignEntry.at("orders").add({ day, fleet: sent?.name, [verb]: planet?.name ?? place });
  }

  const here = /** @type {List[]} */ (["planets", "fleets"]).flatMap((list) =>
    (campaign[list] ?? []).flatMap((entry, index) =>
      isHere(entry) ? [{ list, index, name: String(entry.name ?? entry.at) }] : [],
    ),
  );
  const help = chosen ? undefined : "Type two or three numbers, such as 3:4.";
  const coordinates = h(Field, {
    label: "Chosen place",
    kind: "text",
    value: place || undefined,
    onChange: (it) => setPlace(String(it ?? "")),
    help,
  });
  const sender = h(Field, {
    label: "Fleet to send",
    choices: fleets.map((name) => [name, name]),
    value: sent?.name,
    onChange: (it) => setFleet(String(it)),
  });
  const rules = h(
    "div",
    "fields roomy",
    game.top.map((own) => gameField(campaignEntry, own)),
  );
  return [
    h(
      "section",
      "card",
      h("h2", {}, "The map at the start"),
      h(CampaignMap, { chart: chartOf(campaign), chosen, onChoose: (at) => setPlace(at.join(":")) }),
      h("p", { className: "spoken", role: "status" }, `${place}: ${listed(here.map(({ name }) => name)) || "nothing"}`),
      h(
        "div",
        "row",
        coordinates,
        chosen && [
          !planet && button("Add a planet here", () => add("planets")),
          button("Add a fleet here", () => add("fleets")),
        ],
      ),
      h(
        "div",
        "row",
        here.map(({ list, index, name }) => button(`Edit ${name}`, () => edit(list, index), "quiet")),
      ),
      chosen &&
        sent &&
        h(
          "div",
          "row",
          sender,
          button("Attack here", () => order("attack")),
          button("Move here", () => order("move")),
        ),
    ),
    h(Remarks, { path: campaignEntry.path }),
    namedLists({ ...props, wanted }, add),
    ordersCard(campaign, fleets, true),
    h(
      "section",
      "card",
      h(Foldout, { summary: "Rules", isWanted: game.top.some(({ key }) => key in campaign) }, rules),
    ),
  ];
}
