// The fields of a campaign's players, designs, planets, fleets and orders.

import { SIDES, sideFields } from "../battle/facts.js";
import { gameField, get, listOf } from "../battle/keys.js";
import { Foldout } from "../ui/controls.js";
import { around, button, focusNext, h } from "../ui/dom.js";
import { Field, field, fields } from "../ui/field.js";
import { Remarks } from "../ui/form.js";
import { counted, fold, freeName } from "../ui/words.js";
import { useRef, useState } from "../vendor/preact.js";
import { campaignEntry, renamed, verbOf, without } from "./keys.js";

/** @import { BattleGameForm } from "../../types/questions.js" */
/** @import { Entry, Keys, Path } from "../model/entered.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Campaign, List } from "./keys.js" */
/** @typedef {{campaign: Campaign, game: BattleGameForm, faults: Path[], wanted?: Path}} Building `wanted` is an entry to open. */

/** What a planet has in a campaign beyond what it has in a battle. */
const OVER_TIME = {
  energy_per_day: { label: "Energy a day" },
  troops_per_day: { label: "Troops a day" },
  energy_capacity: { label: "Energy capacity", usual: "Its energy" },
  max_population: { label: "Most population", usual: "As it is" },
};

/** @param {Campaign} campaign @param {List} list */
export function namesIn(campaign, list) {
  return (campaign[list] ?? []).flatMap(({ name }) => (name === undefined ? [] : [String(name)]));
}

/** @param {Entry} entry @param {string} label @param {string[]} names */
function menuOf(entry, label, names) {
  return field(entry, { label, choices: names.map((name) => [name, name]), isWide: true });
}

/** A name takes all that refers to it along. So one that is empty or taken is held back. @param {{campaign: Campaign, list: List, index: number}} props */
function Name({ campaign, list, index }) {
  const entry = campaignEntry.at(list, index, "name");
  const [held, setHeld] = useState(/** @type {{text: string | undefined} | undefined} */ (undefined));
  const [refusal, setRefusal] = useState("");
  const before = useRef("");
  /** The letters that were typed on the way to a refused name are no name that the player chose. */
  function onFocusOut() {
    if (held && before.current) campaignEntry.amend(renamed(campaign, list, index, before.current));
    setRefusal(held?.text ? `“${held.text}” is taken, so this keeps its name.` : "");
    setHeld(undefined);
  }
  function onFocusIn() {
    before.current = String(entry.value ?? "");
  }
  /** @param {unknown} typed */
  function onChange(typed) {
    const text = typed?.toString();
    const isTaken = campaign[list]?.some(({ name }, at) => at !== index && fold(name) === fold(text));
    setHeld(text && !isTaken ? undefined : { text });
    if (text && !isTaken) campaignEntry.type(renamed(campaign, list, index, text), `${list} ${index}`);
  }
  const help = held ? (held.text ? "Another has this name." : "It needs a name.") : refusal;
  const input = h(Field, {
    label: "Name",
    kind: "text",
    value: held ? held.text : entry.value,
    path: entry.path,
    onChange,
    help,
  });
  return h("div", { className: "name", onFocusIn, onFocusOut }, input);
}

/** Names that are set off by commas. @param {Entry} entry @param {string} label */
function queueField(entry, label) {
  const value = entry.value === undefined ? undefined : listOf(entry.value).join(",");
  return field(entry, {
    label,
    kind: "text",
    isWide: true,
    value,
    onChange: (typed) => entry.type(typed?.toString().split(",")),
  });
}

/** @param {Campaign} campaign @param {List} list @param {number} index @param {string} label */
function removal(campaign, list, index, label) {
  /** @param {MouseEvent} event */
  function remove(event) {
    const card = around(event, "section");
    campaignEntry.set(without(campaign, list, index));
    focusNext(() => card?.querySelector(".add"));
  }
  return button(label, remove, "quiet");
}

/** @param {Building} building @param {Entry} fleet */
function shipsView({ campaign, game }, fleet) {
  const units = fleet.at("units");
  const designs = namesIn(campaign, "designs");
  const figures = game.group.filter(({ key }) => key !== "name" && key !== "count");
  const groups = units.items.map((group) => {
    const design = campaign.designs?.find(({ name }) => fold(name) === fold(group.keys.name));
    const own = h(
      "div",
      "fields",
      figures.map((it) => gameField(group, it, get(design, it) ?? it.usual)),
    );
    const isWanted = !design || figures.some((it) => get(group.value, it) !== undefined);
    /** @param {MouseEvent} event */
    const remove = (event) => {
      const entry = around(event, "details");
      group.set(undefined);
      focusNext(() => entry?.querySelector(".add-ships"));
    };
    return h(
      "div",
      "stack group",
      h(
        "div",
        "row",
        field(group.at("name"), { label: "Design", kind: "text", suggestions: designs }),
        field(group.at("count"), { label: "Count" }),
        button("Remove these ships", remove, "quiet"),
      ),
      h(Remarks, { path: group.path }),
      h(Foldout, { summary: "Figures of their own", isWanted }, own),
    );
  });
  const unused = designs.find((name) => !units.items.some((it) => fold(it.keys.name) === fold(name)));
  const add = () =>
    units.add({
      name:
        unused ??
        freeName(
          "Group",
          units.items.map((it) => it.keys.name),
        ),
      count: 10,
    });
  return [groups, h("div", "row", button("Add ships", add, "add-ships"))];
}

/**
 * Each list whose entries have names.
 * @type {{list: List, heading: string, noun: string, about: (keys: Keys) => string, view: (building: Building, entry: Entry) => Child}[]}
 */
const NAMED = [
  {
    list: "players",
    heading: "Players",
    noun: "player",
    about: ({ ministers }) => counted(listOf(ministers).length, "minister"),
    view({ game }, player) {
      const ministers = SIDES.flatMap((side) => sideFields(game, side)).filter(({ kind }) => kind === "member");
      const queue = queueField(player.at("conquest_queue"), "What Orin builds on a captured planet");
      return [
        h(
          "div",
          "fields",
          ministers.map((it) => gameField(player, it)),
        ),
        queue,
      ];
    },
  },
  {
    list: "designs",
    heading: "Ship designs",
    noun: "design",
    about: ({ hit_points: points }) => (points === undefined ? "" : `${points} hit points`),
    view({ game }, design) {
      const figures = game.group.filter(({ key }) => key !== "name" && key !== "count");
      return h(
        "div",
        "fields",
        figures.map((it) => gameField(design, it)),
      );
    },
  },
  {
    list: "planets",
    heading: "Planets",
    noun: "planet",
    about: ({ owner, at }) => `${owner}'s, at ${at}`,
    view({ campaign, game }, planet) {
      const figures = sideFields(game, "defender").filter(({ key }) => key.startsWith("planet."));
      const place = field(planet.at("at"), { label: "Coordinates", kind: "text", usual: "Such as 3:4" });
      return [
        h("div", "fields", menuOf(planet.at("owner"), "Owner", namesIn(campaign, "players")), place),
        h(
          "div",
          "fields",
          figures.map((it) => gameField(planet, { ...it, key: it.key.replace("planet.", "") })),
        ),
        fields(planet, OVER_TIME, "fields"),
        queueField(planet.at("queue"), "What it builds"),
      ];
    },
  },
  {
    list: "fleets",
    heading: "Fleets",
    noun: "fleet",
    about: ({ owner, at }) => `${owner}'s, at ${at}`,
    view(building, fleet) {
      const { campaign } = building;
      const place = field(fleet.at("at"), {
        label: "Starts at",
        kind: "text",
        suggestions: namesIn(campaign, "planets"),
      });
      return [
        h("div", "fields", menuOf(fleet.at("owner"), "Owner", namesIn(campaign, "players")), place),
        shipsView(building, fleet),
      ];
    },
  },
];

/** @param {Building} building @param {(list: List) => void} add */
export function namedLists(building, add) {
  const { campaign, faults, wanted } = building;
  return NAMED.map(({ list, heading, noun, about, view }) => {
    const entries = campaignEntry.at(list).items.map((entry, index) => {
      const isWanted = [wanted, ...faults].some((path) => path?.[1] === list && path[2] === index);
      const summary = [
        h("b", {}, String(entry.keys.name ?? entry.keys.at)),
        " ",
        h("span", "faint", about(entry.keys)),
      ];
      const content = () => [
        h("div", "heading", h(Name, { campaign, list, index }), removal(campaign, list, index, `Remove the ${noun}`)),
        h(Remarks, { path: entry.path }),
        view(building, entry),
      ];
      return h(Foldout, { summary, isWanted, className: `entry ${list}-${index}`, children: content });
    });
    return h(
      "section",
      { className: "card", "aria-label": heading },
      h(
        "div",
        "heading",
        h("h2", {}, heading),
        button(`Add a ${noun}`, () => add(list), "quiet add"),
      ),
      h(Remarks, { path: campaignEntry.at(list).path }),
      entries,
    );
  });
}

/** @param {Campaign} campaign @param {Entry} order @param {number} index @param {string[]} fleets */
function orderView(campaign, order, index, fleets) {
  const verb = verbOf(order.keys);
  const places = order.at(verb);
  const steps = Array.isArray(places.value) ? places.items : [places];
  /** @param {unknown} next */
  const onChange = (next) => order.set({ ...order.keys, [verb]: undefined, [String(next)]: places.value ?? "" });
  const suggestions = namesIn(campaign, "planets");
  /** An emptied field stays, so that another place can be typed. @param {Entry} step @param {number} at */
  const placeField = (step, at) =>
    field(step, {
      label: at ? "Then" : "Place",
      kind: "text",
      suggestions,
      value: step.value || undefined,
      onChange: (it) => step.type(it ?? ""),
    });
  return h(
    "div",
    { className: "stack group", role: "group", "aria-label": "An order" },
    h(
      "div",
      "order",
      field(order.at("day"), { label: "Day" }),
      menuOf(order.at("fleet"), "Fleet", fleets),
      h(Field, { label: "Order", choices: ["move", "attack"], value: verb, onChange }),
      h("div", "stack", steps.map(placeField)),
    ),
    h(Remarks, { path: order.path }),
    h(
      "div",
      "row end",
      steps.length > 1 && button("Drop the last place", () => steps.at(-1)?.set(undefined), "quiet"),
      removal(campaign, "orders", index, "Remove the order"),
    ),
  );
}

/** The orders of some fleets. @param {Campaign} campaign @param {string[]} fleets @param {boolean} showsAll Also those of no fleet. */
export function ordersCard(campaign, fleets, showsAll) {
  const orders = campaignEntry.at("orders");
  const rows = orders.items.map((order, index) => {
    const isShown = showsAll || fleets.some((name) => fold(name) === fold(order.keys.fleet));
    return isShown && orderView(campaign, order, index, fleets);
  });
  /** @param {MouseEvent} event */
  function add(event) {
    const card = around(event, "section");
    orders.add({ day: 1, fleet: fleets[0], attack: "" });
    focusNext(() => card?.querySelector(".group:last-child input"));
  }
  return h(
    "section",
    { className: "card", "aria-label": "Orders" },
    h("div", "heading", h("h2", {}, "Orders"), fleets.length > 0 && button("Add an order", add, "quiet add")),
    h(
      "p",
      "faint",
      fleets.length > 0
        ? "Each step takes a day. A battle clears the steps that its fleets have left."
        : "There is no fleet to give one to.",
    ),
    rows,
  );
}
