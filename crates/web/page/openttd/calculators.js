// OpenTTD's calculators and its planner. The server lists each one's fields.

import { writeAddress } from "../address.js";
import { ask, example, Latest, textOf } from "../api.js";
import { fill, foldout, h, title } from "../dom.js";
import { choices } from "../field.js";
import { Form } from "../form.js";
import { reportView } from "./report.js";

/** @import { CalculatorField, CalculatorFormsAnswer, Questions } from "../../types/questions.js" */
/** @import { AsTyped } from "../api.js" */
/** @import { Entry, Look } from "../field.js" */
/** @typedef {Exclude<keyof CalculatorFormsAnswer, "warnings">} Name */
/** @typedef {{name: Name, keys: {[Key in Name]?: Record<string, Entry>}}} State */

/** Each one's tab, and the figures that it opens with. @type {{[Key in Name]: {tab: string, start: Partial<AsTyped<Questions[`openttd/${Key}`]["request"]>>}}} */
const CALCULATORS = {
  plan: { tab: "Planner", start: { cargo: "coal", distance: 80, production: 150, year: 1960, seed: 1 } },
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

/** An answer that takes longer than this to replace is dimmed. */
const STALE_MS = 200;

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

/** @type {import("../app.js").Screen} */
export async function calculatorScreen(root, given, left) {
  const [forms, route] = await Promise.all([ask("openttd/forms", {}), example("coal-line").then(textOf)]);
  const state = /** @type {State} */ (given ?? { name: "plan", keys: {} });
  const inputs = h("section", "card");
  const notices = h("div", "stack");
  const answer = h("div", { className: "stack answer", ariaLive: "polite" });
  const form = new Form(notices);
  const latest = new Latest();
  left.addEventListener("abort", () => latest.stop());

  function update() {
    writeAddress("calculators", state);
    const slow = setTimeout(() => answer.classList.add("stale"), STALE_MS);
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      const keys = { ...state.keys[state.name], explain: true };
      const report = await ask(`openttd/${state.name}`, keys, { signal }).finally(() => clearTimeout(slow));
      form.clear();
      answer.classList.remove("stale");
      fill(answer, reportView({ ...report, warnings: report.warnings.map((warning) => form.inLabels(warning)) }));
    };
    latest.run(work, (mistake) => {
      form.show(mistake);
      answer.classList.add("stale");
    });
  }

  /** @param {Name} name */
  function choose(name) {
    const start = /** @type {Record<string, Entry>} */ (CALCULATORS[name].start);
    const keys = state.keys[name] ?? { ...start, ...(name === "route" && { route }) };
    state.name = name;
    state.keys[name] = keys;
    /** @param {boolean} isOfGame */
    const grid = (isOfGame) => {
      const fields = forms[name].filter((it) => it.is_of_game === isOfGame && !LEFT_OUT.includes(it.key));
      return h(
        "div",
        "fields roomy",
        fields.map((it) => form.field(keys, it.key, lookOf(it), update)),
      );
    };
    fill(
      inputs,
      name === "route" && form.field(keys, "route", { kind: "area", rows: 18, label: "The route, as TOML" }, update),
      grid(false),
      foldout("Your game's version, climate and units", grid(true)),
    );
    fill(answer, h("progress", { ariaLabel: "Working" }));
    update();
  }

  const tabs = /** @type {[Name, string][]} */ (Object.entries(CALCULATORS).map(([name, { tab }]) => [name, tab]));
  fill(
    root,
    choices("OpenTTD's calculators", tabs, state.name, choose),
    h("div", "columns slim", inputs, h("section", "card", notices, answer)),
  );
  choose(state.name);
  return undefined;
}
