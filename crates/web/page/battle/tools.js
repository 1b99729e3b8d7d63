// What can be asked of a scenario beyond its odds: a plan, a replay and a sweep.

import { ask } from "../api.js";
import { button, chart, figure, fill, h, interval, percent, short, table, unitName } from "../dom.js";
import { Form, field, Task } from "../form.js";
import { openReplay } from "../replay/dialog.js";
import { figuresOf } from "./keys.js";

/** @import { Child, Json } from "../dom.js" */
/** @import { Look } from "../form.js" */
/** @typedef {{scenario: Json, seed: number, guess?: string}} Subject */
/** @typedef {{element: HTMLElement, reset: () => void}} Tool `reset` is for when the scenario has changed. */

/** A panel's fields, which write into `wish`. @param {Record<string, Look>} looks @param {Json} wish @param {Form} form */
function fields(looks, wish, form) {
  const input = (/** @type {[string, Look]} */ [key, look]) =>
    form.at(
      field(look, wish[key], (value) => Object.assign(wish, { [key]: value })),
      [key],
    );
  return h("div", "fields", Object.entries(looks).map(input));
}

/** @param {Json} plan @returns {Child[]} */
function planView(plan) {
  const [fleets, verb] = [[plan, ...plan.near_ties], plan.request.side === "attacker" ? "Wins" : "Holds"];
  /** @param {string} name @param {(fleet: Json) => string} cell */
  const row = (name, cell) => [name, ...fleets.map(cell)];
  const groups = [...plan.units.keys()].filter((at) => fleets.some((fleet) => fleet.units[at].count > 0));
  const rows = groups.map((at) => row(unitName(plan.units[at].name), (fleet) => figure(fleet.units[at].count)));
  rows.push(
    row(plan.is_priced ? "Cost" : "Units", (it) => short(it.cost)),
    row(verb, (it) => percent(it.win.p)),
    row("Loses", (it) => short(it.loss)),
  );
  if (plan.profit !== null) rows.push(row("Profit", (it) => short(it.profit)));
  const alone = plan.alone.map((/** @type {Json} */ fleet) => {
    const { name, count } = fleet.units.findLast((/** @type {Json} */ group) => group.count > 0);
    return [unitName(name), figure(count), percent(fleet.win.p), short(fleet.loss), short(fleet.enemy_loss)];
  });
  const odds = `${verb.toLowerCase()} ${percent(plan.win.p)} of the time (${interval(plan.win)})`;
  return [
    plan.is_enough || plan.request.budget
      ? h("p", {}, `The best choice ${odds}.`)
      : h("p", "doubt", `No fleet is enough. The best ${odds}.`),
    table(["", ...fleets.map((_, at) => (at ? "Near tie" : "Best"))], rows),
    alone.length > 0 && table(["Each alone", "Count", verb, "Loses", "Destroys"], alone),
  ];
}

/** @param {() => Subject} subject @param {(text: string) => unknown} adopt @param {AbortSignal} left @returns {Tool} */
export function planTool(subject, adopt, left) {
  const [task, element, wish] = [
    new Task(left),
    h("div", "stack"),
    /** @type {Json} */ ({ goal: "cost", side: "attacker" }),
  ];
  const form = new Form(element);
  const search = () =>
    task.run(async (options) => {
      const [{ scenario, seed }, win] = [subject(), Number.parseFloat(String(wish.win ?? 95).replace(",", ".")) / 100];
      if (!(win >= 0.001 && win <= 0.9991)) throw { message: "use a chance from 0.1 to 99.9", path: ["win"] };
      const budget =
        typeof wish.budget === "string" && /^\d{1,3}([., ]\d{3})+$/.test(wish.budget)
          ? Number(wish.budget.replace(/\D/g, ""))
          : wish.budget;
      const plan = await ask("battle/plan", { ...wish, scenario, seed, budget, win: Math.min(win, 0.999) }, options);
      return [
        ...planView(plan),
        h(
          "div",
          "row",
          button("Use this fleet", () => adopt(plan.scenario)),
        ),
      ];
    }, form);
  /** @type {Record<string, Look>} */
  const looks = {
    goal: {
      label: "Aim",
      choices: [
        ["cost", "Least cost"],
        ["loss", "Least loss"],
        ["profit", "Most profit"],
      ],
      isWide: true,
    },
    side: { label: "For the", choices: ["attacker", "defender"], isWide: true },
    win: { label: "Chance, in %", usual: "95" },
    budget: { label: "Or build for a budget", isWide: true },
  };
  const options = h("details", {}, h("summary", "faint", "Other aims"), fields(looks, wish, form));
  const start = button("Find the cheapest fleet", search, "primary");
  options.oninput = () =>
    start.replaceChildren(
      wish.goal === "cost" && !wish.budget && wish.side === "attacker" ? "Find the cheapest fleet" : "Search",
    );
  fill(element, h("div", "row spread", start, h("span", "faint", "Of the ships entered")), options, task.element);
  return { element, reset: () => task.reset() };
}

/** @param {() => Subject} subject @param {AbortSignal} left @returns {Tool} */
export function replayTool(subject, left) {
  const [task, element, wish] = [new Task(left), h("div", "stack"), /** @type {Json} */ ({})];
  const form = new Form(element);
  const watch = (/** @type {Json} */ which) =>
    task.run(async (options) => {
      openReplay(await ask("battle/fight", { ...subject(), ...which }, options));
      return [];
    }, form);
  const picks = ["Typical", "Best", "Worst"].map((name) => button(name, () => watch({ pick: name })));
  const trial = form.at(
    field({ label: "Trial number", usual: "0" }, "", (value) => Object.assign(wish, { trial: value })),
    ["trial"],
  );
  const byNumber = h(
    "details",
    {},
    h("summary", "faint", "Any other"),
    h(
      "div",
      "row",
      trial,
      button("Watch", () => watch(wish)),
    ),
  );
  fill(element, h("div", "row spread", h("h2", {}, "Watch a battle"), h("div", "row", picks)), byNumber, task.element);
  return { element, reset: () => task.reset() };
}

/** @param {() => Subject} subject @param {AbortSignal} left @returns {Tool} */
export function sweepTool(subject, left) {
  const [task, axes, wish] = [new Task(left), h("div", "stack"), /** @type {Json} */ ({})];
  let known = new Map();
  const draw = () =>
    task.run(async (options) => {
      const usual = (/** @type {number} */ now) =>
        now > 0 && now < 1 ? "0..1:0.05" : `${Math.ceil(now / 2)}..${Math.ceil(now * 1.5) + 2}`;
      const vary = [0, 1]
        .filter((at) => wish[`figure${at}`])
        .map((at) => `${wish[`figure${at}`]}=${wish[`range${at}`] ?? usual(known.get(wish[`figure${at}`]))}`);
      const { scenario, seed } = subject();
      const sweep = await ask(
        "battle/sweep",
        { scenario, seed, vary, runs: vary.length > 1 ? 200 : null, plot: true },
        options,
      );
      return [chart("The attacker's chance of winning", sweep.plot)];
    });
  async function list() {
    const { scenario } = subject();
    known = new Map(
      figuresOf(
        typeof scenario === "string" ? (await ask("battle/read", { scenario }).catch(() => ({}))).keys : scenario,
      ),
    );
    const choices = [...known.keys()].map(
      (path) => /** @type {[string, string]} */ ([path, path.replaceAll(".", " › ").replaceAll("_", " ")]),
    );
    if (!known.has(wish.figure0)) wish.figure0 = [...known.keys()].find((path) => path.endsWith(".count"));
    if (!known.has(wish.figure1)) wish.figure1 = undefined;
    /** @type {Look} */
    const range = { label: "Values", kind: "text", usual: "10..90" };
    const form = new Form(axes);
    fill(
      axes,
      fields({ figure0: { label: "Vary", choices, isWide: true }, range0: range }, wish, form),
      fields({ figure1: { label: "And", choices, usual: "Nothing else", isWide: true }, range1: range }, wish, form),
    );
  }
  const element = h(
    "details",
    { ontoggle: list },
    h("summary", {}, "What if a figure were different?"),
    h("div", "stack", axes, h("div", "row", button("Draw the chart", draw)), task.element),
  );
  const reset = () => {
    task.reset();
    if (element.open) list();
  };
  return { element, reset };
}
