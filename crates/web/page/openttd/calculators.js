// OpenTTD's calculators and its planner. The engine lists each one's fields.

import { example, textOf } from "../api.js";
import { question, useAnswer } from "../model/answers.js";
import { Entry, isTable } from "../model/entered.js";
import { goTo } from "../model/place.js";
import { choices, Foldout, fileButton } from "../ui/controls.js";
import { button, download, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { Form, inLabels, sentences, showMistake } from "../ui/form.js";
import { TextBox } from "../ui/text.js";
import { title } from "../ui/words.js";
import { progressOf, untilAnswered } from "../ui/working.js";
import { reportView } from "./report.js";

/** @import { CalculatorField, CalculatorFormsAnswer } from "../../types/questions.js" */
/** @import { Mistake, Request } from "../api.js" */
/** @import { Keys } from "../model/entered.js" */
/** @import { Look } from "../ui/field.js" */
/** @typedef {Exclude<keyof CalculatorFormsAnswer, "warnings">} Name */

/** Each one's own `keys`, and those of the `game`, which all share. @type {Entry<{keys?: {[Key in Name]?: Keys}, game?: Keys}>} */
const state = new Entry("calculators");
const GAME_KEYS = ["rules", "climate", "currency", "speed_unit"];

/** Each one's tab, and the figures that it opens with. @type {{[Key in Name]: {tab: string, start: Partial<Request<`openttd/${Key}`>>}}} */
const CALCULATORS = {
  plan: { tab: "Planner", start: { cargo: "coal", distance: 80, production: 150, year: 1960 } },
  income: { tab: "Income", start: { cargo: "coal" } },
  station: { tab: "Station rating", start: { speed: 160, interval: 30, production: 120 } },
  industry: { tab: "Industry", start: {} },
  speed: { tab: "Speed", start: { vehicle: "Ginzu A4", wagons: 9, cargo: "coal" } },
  share: { tab: "Shared cargo", start: { rivals: "80" } },
  town: { tab: "Town rating", start: { deeds: "clear-trees:25", active: 2 } },
  company: { tab: "Company rating", start: { vehicles: 30, delivered: 12000 } },
  vehicles: { tab: "Vehicles", start: { year: 1960 } },
  route: { tab: "Route", start: { seed: 1 } },
};

/** Keys that need a save, or that change no answer. */
const LEFT_OUT = ["from", "to", "company", "threads"];

/** @type {Record<string, string[]>} */
const CHOICES = {
  kind: ["train", "road", "ship", "aircraft"],
  climate: ["temperate", "arctic", "tropic", "toyland"],
  rules: ["13", "14", "15", "wiki"],
  service: ["poor", "good", "excellent"],
  economy: ["smooth", "original"],
  council: ["lenient", "tolerant", "hostile", "permissive"],
  rank: ["profit", "payback"],
  speed_unit: ["km/h", "mph", "kmish"],
};

/** For the keys that do not explain themselves. @type {Record<string, string>} */
const LABELS = {
  active: "Stations in use",
  council: "Council's attitude",
  deeds: "What you do",
  funded: "Buildings funded",
  growth: "Growth setting",
  idle: "Stations not in use",
  interval: "Days between pickups",
  kind: "Kind of vehicle",
  mode: "Kinds of transport",
  platform: "Platform length",
  points: "Ratings in points",
  rank: "Rank by",
  ratings: "Your ratings",
  rivals: "Rivals' ratings",
  rules: "OpenTTD version",
  set: "Game settings",
  starved: "Lacks food or water",
};

/** The most letters that fit in an empty field. */
const LONGEST_PLACEHOLDER = 17;

/** The planner waits for a rest from typing. */
const REST_MS = 300;

/** @param {CalculatorField} field @returns {Look} */
function lookOf({ key, help: whole, default: plain, is_switch: isSwitch }) {
  const [, help, described] = /^(.*?)(?: \[default: (.*)\])?$/.exec(whole) ?? [];
  const label = LABELS[key] ?? title(key);
  const usual = plain ?? described;
  if (key in CHOICES)
    return { label, choices: CHOICES[key].filter((it) => it !== usual), usual: title(usual ?? "any") };
  if (isSwitch) return { label, help, kind: "switch" };
  if (usual?.length > LONGEST_PLACEHOLDER) return { label, help: `${help} If empty: ${usual}.`, kind: "text" };
  return { label, help, usual, kind: "text" };
}

/** @param {string} route */
export function openRoute(route) {
  state.at("keys", "route").set({ is_begun: true, ...CALCULATORS.route.start, route });
  goTo("calculators", "route");
}

/** @param {{name: Name, form: CalculatorField[]}} props */
function Calculator({ name, form }) {
  const own = state.at("keys", name);
  const game = state.at("game");
  const isRoute = name === "route";
  // A route file names its own climate.
  const fields = form.filter(({ key }) => !LEFT_OUT.includes(key) && !(isRoute && key === "climate"));
  const { is_begun, ...keys } = own.keys;
  const shared = { ...game.keys, ...(isRoute && { climate: undefined }) };
  const isSlow = name === "plan";
  const outcome = useAnswer(question(`openttd/${name}`, { ...keys, ...shared, explain: true }, { isSlow }), {
    delay: isSlow ? REST_MS : 0,
  });
  const { answer, latest, mistake } = outcome;

  /** @param {boolean} isOfGame */
  const grid = (isOfGame) => {
    const inputs = fields
      .filter((it) => it.is_of_game === isOfGame)
      .map((it) => field((isOfGame ? game : own).at(it.key), { ...lookOf(it), path: [it.key] }));
    return h("div", "fields roomy", inputs);
  };
  const route = isRoute && [
    h(
      "div",
      "row",
      fileButton("Open a file"),
      button("Download", () => download("route.toml", String(keys.route))),
    ),
    h(TextBox, { entry: own.at("route"), label: "The route, as TOML", path: ["route"] }),
  ];
  /** @param {Mistake} remark */
  const worded = (remark) => (remark.path?.[0] === "route" ? remark : inLabels(remark));
  const withoutAnswer = mistake && [
    h("h2", "verdict", "There is no answer yet"),
    h("p", {}, sentences(worded(mistake))),
    h("div", "row", Boolean(mistake.path?.length) && button("Show me where", showMistake)),
  ];
  const report =
    latest && !outcome.isCancelled && reportView({ ...latest, warnings: latest.warnings.map(worded) }, openRoute);
  return h(
    "div",
    "columns slim",
    h(
      Form,
      { className: "card", mistake: mistake?.path?.length ? mistake : undefined },
      route,
      grid(false),
      h(Foldout, { summary: "Your game's version, climate and units", isWanted: game.value !== undefined }, grid(true)),
    ),
    h(
      "section",
      { className: "card answer", "aria-busy": outcome.isWorking },
      progressOf(outcome),
      h(
        "div",
        { className: answer || mistake ? "stack" : "stack stale", "aria-live": "polite" },
        withoutAnswer || report,
      ),
    ),
  );
}

/** A key of its own keeps a calculator's table when every field is emptied. @param {Name} name */
async function begin(name) {
  const route = name === "route" ? await textOf(await example("coal-line")) : undefined;
  state.at("keys", name).amend({ is_begun: true, ...CALCULATORS[name].start, route });
}

/** @param {unknown} tab */
function nameOf(tab) {
  return /** @type {Name} */ (Object.hasOwn(CALCULATORS, String(tab)) ? tab : "plan");
}

/** @param {{tab: string}} props */
function View({ tab }) {
  const name = nameOf(tab);
  const forms = useAnswer(question("openttd/forms", {}));
  const isBegun = state.at("keys", name).value !== undefined;
  const beginning = useAnswer(isBegun ? undefined : { key: `first ${name}`, work: () => begin(name) });
  /** @type {[string, string][]} */
  const tabs = Object.entries(CALCULATORS).map(([key, it]) => [key, it.tab]);
  return [
    choices("OpenTTD's calculators", tabs, name, (next) => goTo("calculators", next)),
    forms.answer && isBegun
      ? h(Calculator, { name, form: forms.answer[name], key: name })
      : untilAnswered(forms.answer ? beginning : forms),
  ];
}

/** @type {import("../screens.js").Screen} */
export const calculators = {
  label: "Calculators",
  View,
  tab: nameOf,
  state: () => state,
  shared: (tab) => ({ keys: { [tab]: state.at("keys", tab).value }, game: state.at("game").value }),
  // Release 0.1.0 had the tab as `name`, and the game's keys in each calculator.
  receive({ name, keys, game }, tab) {
    const shown = nameOf(name ?? tab);
    const linked = Object.entries(isTable(keys) ? keys : {}).map(([key, own]) => ({
      key,
      own: Object.entries(isTable(own) ? own : {}),
    }));
    const ofGame = linked.find(({ key }) => key === shown)?.own.filter(([key]) => GAME_KEYS.includes(key)) ?? [];
    const others = linked.map(({ key, own }) => [
      key,
      { is_begun: true, ...Object.fromEntries(own.filter(([it]) => !GAME_KEYS.includes(it))) },
    ]);
    const all = { ...state.at("keys").keys, ...Object.fromEntries(others) };
    return { tab: shown, state: { keys: all, game: ofGame.length > 0 ? Object.fromEntries(ofGame) : game } };
  },
};
