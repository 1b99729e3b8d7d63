// OpenTTD's calculators and its planner. The server lists each one's fields, which are its flags.

import { writeAddress } from "../address.js";
import { ask, example, Latest, textOf } from "../api.js";
import { fill, h, title } from "../dom.js";
import { choices, Form, field } from "../form.js";
import { reportView } from "./report.js";

/** @import { Json } from "../dom.js" */

/** Each one's label, and the figures that it opens with. @type {Record<string, [string, Json]>} */
const CALCULATORS = {
  plan: ["Planner", { cargo: "coal", distance: 80, production: 150, year: 1960, seed: 1 }],
  income: ["Income", { cargo: "coal" }],
  station: ["Station rating", { speed: 160, interval: 30, production: 120 }],
  industry: ["Industry", {}],
  speed: ["Speed", { vehicle: "Ginzu A4", wagons: 9, cargo: "coal" }],
  share: ["Sharing", { rivals: 80 }],
  town: ["Town", { deeds: "clear-trees:25", active: 2 }],
  company: ["Company", { vehicles: 30, delivered: 12000 }],
  vehicles: ["Vehicles", { year: 1960 }],
  route: ["Route", { seed: 1 }],
};

/** Flags that need a save, or that change no answer. */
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

/** @type {import("../app.js").Screen} */
export async function calculatorScreen(root, given, left) {
  const [forms, route] = await Promise.all([ask("openttd/forms"), example("coal-line").then(textOf)]);
  const state = given ?? { name: "plan", keys: {} };
  const [inputs, notices, answer] = [
    h("section", "card"),
    h("div", "stack"),
    h("div", { className: "stack answer", ariaLive: "polite" }),
  ];
  const [form, latest] = [new Form(notices), new Latest()];
  left.addEventListener("abort", () => latest.stop());

  function update() {
    writeAddress("calculators", state);
    const slow = setTimeout(() => answer.classList.add("stale"), 200);
    const work = async (/** @type {AbortSignal} */ signal) => {
      const report = await ask(
        `openttd/${state.name}`,
        { ...state.keys[state.name], explain: true },
        { signal },
      ).finally(() => clearTimeout(slow));
      form.clear();
      answer.classList.remove("stale");
      fill(answer, reportView(report));
    };
    latest.run(work, (mistake) => {
      // A limit names its figure in words, which is enough to find the field by.
      const named = forms[state.name].find((/** @type {Json} */ { key }) =>
        new RegExp(`\\b${key.replace("_", " ")}\\b`).test(mistake.message),
      );
      form.show(mistake.path?.length || !named ? mistake : { ...mistake, path: [named.key] });
      answer.classList.add("stale");
    });
  }

  /** @param {string} name */
  function choose(name) {
    state.name = name;
    state.keys[name] ??= { ...CALCULATORS[name][1], ...(name === "route" && { route }) };
    const keys = state.keys[name];
    /** @param {string} key @param {import("../form.js").Look} look */
    const input = (key, look) => {
      const change = (/** @type {Json} */ value) => {
        keys[key] = value;
        update();
      };
      return form.at(field({ label: title(key), ...look }, keys[key], change), [key]);
    };
    const flag = (/** @type {Json} */ it) => {
      const [, help, told] = /^(.*?)(?: \[default: (.*)\])?$/.exec(it.help) ?? [];
      const [choices, usual] = [CHOICES[it.key], it.default ?? told];
      if (choices)
        return input(it.key, { choices: choices.filter((choice) => choice !== usual), usual: title(usual ?? "any") });
      return input(it.key, {
        help: help.replaceAll("--", ""),
        usual: usual?.length < 18 ? usual : undefined,
        kind: it.is_switch ? "switch" : "text",
      });
    };
    const flags = forms[name].filter((/** @type {Json} */ it) => !LEFT_OUT.includes(it.key));
    const grid = (/** @type {boolean} */ isOfGame) =>
      h("div", "fields roomy", flags.filter((/** @type {Json} */ it) => it.is_of_game === isOfGame).map(flag));
    fill(
      inputs,
      name === "route" && input("route", { kind: "area", rows: 18, label: "The route file" }),
      grid(false),
      h("details", {}, h("summary", {}, "Your game's rules, climate and units"), grid(true)),
    );
    fill(answer, h("progress", { ariaLabel: "Working" }));
    update();
  }

  const tabs = Object.entries(CALCULATORS).map(([name, [label]]) => /** @type {[string, string]} */ ([name, label]));
  fill(
    root,
    choices("OpenTTD's calculators", tabs, state.name, choose),
    h("div", "columns slim", inputs, h("section", "card", notices, answer)),
  );
  choose(state.name);
  return undefined;
}
