// What to send, or what to build.

import { question, useAnswer } from "../model/answers.js";
import { attempt } from "../model/notice.js";
import { Foldout } from "../ui/controls.js";
import { button, h, table } from "../ui/dom.js";
import { fields } from "../ui/field.js";
import { clock, counted, figure, interval, percent, short, title, unitName } from "../ui/words.js";
import { causes, openRules } from "./notes.js";
import { keysOf } from "./open.js";
import { NO_FUEL, profitLabel } from "./raid.js";
import { condition, OPEN_RULES, readingSentences } from "./readings.js";
import { battleKeys, owned, withFleet } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { BattleGameForm, PlannedBattleAnswer as Plan, PlannedFleet } from "../../types/questions.js" */
/** @import { Look } from "../ui/field.js" */
/** @import { Subject } from "./screen.js" */

/** @type {Record<"goal" | "side" | "win" | "budget", Look>} */
const AIMS = {
  goal: {
    label: "Aim",
    usual: "Least cost",
    choices: [
      ["loss", "Least loss"],
      ["profit", "Most profit"],
      ["profit_an_hour", "Most profit an hour"],
    ],
  },
  side: { label: "Side to plan for", usual: "Attacker", choices: ["defender"] },
  win: { label: "Least chance", usual: "95%", kind: "share" },
  budget: { label: "Budget", usual: "None", help: "Build the strongest mix for this sum, whatever your counts." },
};

const AT_A_LOSS = "The cheapest fleet that wins makes a loss. To raid for gain, choose the aim “Most profit”.";

/** What each side's choice is called, and what it does when it succeeds. */
const WORDS = { attacker: { noun: "fleet", verb: "wins" }, defender: { noun: "defence", verb: "holds" } };

/** @param {Plan} plan */
function verdict(plan) {
  const { noun, verb } = WORDS[plan.request.side];
  const chance = `${verb} ${percent(plan.win.p)} of the time (${interval(plan.win)})`;
  if (plan.is_enough || plan.request.budget) return h("p", {}, `The best ${noun} ${chance}.`);
  return h("p", "doubt", `No ${noun} ${verb} ${figure(100 * plan.request.win)}% of the time. The best one ${chance}.`);
}

/** @param {Plan} plan */
function fleetsTable(plan) {
  const usual = plan.usual_fleet ? [plan.usual_fleet] : [];
  /** @type {PlannedFleet[]} */
  const fleets = [plan, ...plan.near_ties, ...usual];
  /** @param {string} name @param {(fleet: PlannedFleet) => string} cell */
  const row = (name, cell) => [name, ...fleets.map(cell)];
  const groups = [...plan.units.keys()].filter((at) => fleets.some((fleet) => fleet.units[at].count > 0));
  const rows = [
    ...groups.map((at) => row(unitName(plan.units[at].name), (fleet) => figure(fleet.units[at].count))),
    row(plan.is_priced ? "Cost" : "Units", (fleet) => short(fleet.cost)),
    row(title(WORDS[plan.request.side].verb), (fleet) => percent(fleet.win.p)),
    row(plan.is_priced ? "Value lost" : "Units lost", (fleet) => short(fleet.loss)),
  ];
  if (plan.plunder) rows.push(row("Plunder", (fleet) => short(fleet.plunder ?? 0)));
  if (plan.flight) {
    rows.push(row("Flight, each way", (fleet) => clock(fleet.flight?.seconds ?? 0)));
    rows.push(row("Fuel", (fleet) => short(fleet.flight?.fuel ?? 0)));
  }
  if (plan.profit !== null) rows.push(row(profitLabel(plan.flight), (fleet) => short(fleet.profit ?? 0)));
  if (plan.profit_an_hour !== null) rows.push(row("Profit an hour", (fleet) => short(fleet.profit_an_hour ?? 0)));
  return table(["", "Best", ...plan.near_ties.map(() => "Near tie"), ...usual.map(() => "Usual rules")], rows);
}

/** @param {Plan} plan */
function aloneTable({ alone, request }) {
  const rows = alone.map((fleet) => {
    const { name, count } = fleet.units.findLast((group) => group.count > 0) ?? fleet.units[0];
    return [unitName(name), figure(count), percent(fleet.win.p), short(fleet.loss), short(fleet.enemy_loss)];
  });
  const heading = ["Each design alone", "Count", title(WORDS[request.side].verb), "Value lost", "Destroyed"];
  return rows.length > 0 && table(heading, rows);
}

/** @param {Plan} plan @param {BattleGameForm | undefined} game */
function readingsView({ request, readings, usual_win: usualWin, usual_fleet: usualFleet }, game) {
  const { noun, verb } = WORDS[request.side];
  const usual = usualWin ? [`Under the usual rules, it ${verb} ${percent(usualWin.p)} of the time.`] : [];
  const lead = `${OPEN_RULES} The figures for the best ${noun} are for the worst case.`;
  const risk =
    usualFleet &&
    `The last column is the best ${noun} under the usual rules alone. If ${condition(usualFleet.worst.switch, game)},
    it ${verb} only ${percent(usualFleet.worst.win.p)} of the time.`;
  return [
    openRules([...usual, ...readingSentences(readings, game, `it ${verb}`)], lead),
    risk && h("p", "doubt", risk),
  ];
}

/** @param {Subject} subject @param {Plan} plan */
function planView({ state, game }, plan) {
  const { side } = plan.request;
  const { noun } = WORDS[side];
  const working = `It is the best of ${counted(plan.fleets_tried, noun)}, checked in ${counted(plan.runs, "new battle")}.`;
  async function use() {
    const { scenario } = state.value;
    const keys = typeof scenario === "string" ? await keysOf(scenario) : scenario;
    state.set({ ...state.value, ...withFleet({ scenario: keys }, side, plan.units) });
  }
  return [
    verdict(plan),
    fleetsTable(plan),
    plan.request.goal === "cost" && side === "attacker" && Number(plan.profit) < 0 && h("p", "doubt", AT_A_LOSS),
    plan.profit !== null && !plan.flight && side === "attacker" && h("p", "faint", NO_FUEL),
    causes(plan),
    readingsView(plan, game),
    aloneTable(plan),
    h(
      "div",
      "row spread",
      button(`Use this ${noun}`, () => attempt(use)),
      h("span", "faint", working),
    ),
  ];
}

/** @param {Subject} subject */
export function PlanTool(subject) {
  const { state } = subject;
  const settings = state.at("plan");
  const keys = { ...settings.keys, ...battleKeys(state.value, owned(state.value)) };
  const outcome = useAnswer(question("battle/plan", keys, { isSlow: true }), { waits: true });
  const { goal, side, budget } = settings.keys;
  const start = button(goal || side || budget ? "Search" : "Find the cheapest fleet", outcome.start, "primary");
  const controls = [
    h("div", "row spread", start, h("span", "faint", "It chooses from the ships that you have.")),
    h(Foldout, { summary: "Choose another aim", isWanted: settings.value !== undefined }, fields(settings, AIMS)),
  ];
  return toolCard({ settings, outcome, controls, view: (plan) => planView(subject, plan) });
}
