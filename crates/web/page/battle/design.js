// Which ships to design, and how many to build.

import { question, useAnswer } from "../model/answers.js";
import { isTable } from "../model/entered.js";
import { attempt, tell } from "../model/notice.js";
import { Foldout, foldout } from "../ui/controls.js";
import { button, h, table } from "../ui/dom.js";
import { fields } from "../ui/field.js";
import { counted, figure, interval, listed, percent, title } from "../ui/words.js";
import { openRules } from "./notes.js";
import { keysOf } from "./open.js";
import { OPEN_RULES, readingSentences } from "./readings.js";
import { battleKeys, owned, replaceBattle } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { BattleDesignAnswer as Design, BattleGameForm, DesignedFleet, DesignedGroup } from "../../types/questions.js" */
/** @import { Look } from "../ui/field.js" */
/** @import { Subject } from "./screen.js" */

/** @type {Record<"side" | "win" | "budget" | "keep" | "counter", Look>} */
const AIMS = {
  side: { label: "Your side", usual: "Attacker", choices: ["defender"] },
  win: { label: "Chance to reach", usual: "95%", kind: "share" },
  budget: {
    label: "Most to spend",
    usual: "None",
    help: "Build the strongest fleet for this, in place of the cheapest.",
  },
  keep: { label: "Add to the ships that you have", kind: "switch", isWide: true },
  counter: { label: "Design the counter to your own fleet", kind: "switch", isWide: true },
};

/** @type {Record<"intact", Look>} */
const OF_A_PLANET = { intact: { label: "Least of the planet to leave", usual: "Any", kind: "share" } };

const NO_SHIPYARD = "First enter your game's prices under “Your shipyard”, or open the example “Shipyard”.";

/** The rows of what more would be worth. */
const MOST_WORTH = 6;

/** @param {Design} design */
function verbOf({ side }) {
  return side === "attacker" ? "wins" : "holds";
}

/** @param {Design} design @param {boolean} isCounter */
function verdict(design, isCounter) {
  const { budget, wanted, wanted_intact: left, is_enough: isEnough } = design;
  const intact = left === null ? "" : `, and leaves ${figure(100 * left)}% of the planet`;
  const chance = `${isCounter ? "destroys yours" : verbOf(design)} at least ${figure(100 * Number(wanted))}% of the time`;
  const aim = `that ${budget === null ? chance : `costs up to ${figure(budget)}`}${intact}`;
  if (!isEnough) return h("p", "doubt", `No fleet was found ${aim}. This one comes nearest.`);
  return h("p", {}, h("b", {}, `This is the ${budget === null ? "cheapest" : "strongest"} fleet ${aim}.`));
}

/** @param {string} part @param {BattleGameForm} game */
function labelOf(part, game) {
  return game.group.find(({ key }) => key === part)?.label ?? title(part);
}

/** @param {DesignedGroup[]} groups @param {BattleGameForm} game */
function groupsTable(groups, game) {
  /** @param {string} name @param {(group: DesignedGroup) => string} cell */
  const row = (name, cell) => [name, ...groups.map(cell)];
  const parts = new Set(groups.flatMap((group) => Object.keys(group.parts)));
  const rows = [
    row("Ships to build", ({ count }) => figure(count)),
    ...(groups.some(({ chassis }) => chassis) ? [row("Chassis", ({ chassis }) => chassis ?? "")] : []),
    ...[...parts].map((part) => row(labelOf(part, game), (group) => figure(group.parts[part] ?? 0))),
    row("Cost of one", ({ cost }) => figure(cost)),
  ];
  return table(
    row("", ({ name }) => name),
    rows,
  );
}

/** @param {Subject} subject @param {Design} design @param {DesignedFleet} fleet @param {string} lead */
function fleetView({ state, game }, design, fleet, lead) {
  const resources = Object.entries(fleet.resources).map(([name, sum]) => `${figure(sum)} ${name}`);
  const cost = figure(fleet.cost) + (resources.length > 0 ? ` (${listed(resources)})` : "");
  const intact =
    fleet.intact === null || fleet.win.p === 0 ? "" : `, and leaves ${percent(fleet.intact)} of the planet`;
  const chance = `${verbOf(design)} ${percent(fleet.win.p)} of the time (${interval(fleet.win)})`;
  async function use() {
    replaceBattle(state, { scenario: await keysOf(fleet.scenario), example: state.value.example });
    tell({ text: "The designed fleet has replaced the one that was there.", offersUndo: true });
    document.querySelector(".chances")?.scrollIntoView({ block: "center" });
  }
  return h(
    "div",
    "stack target",
    h("p", {}, `${lead} costs ${cost}. It ${chance}${intact}.`),
    groupsTable(fleet.units, game),
    h("p", "faint", fleet.why),
    h(
      "div",
      "row",
      button("Use these designs", () => attempt(use)),
    ),
  );
}

/** @param {Design} design @param {BattleGameForm} game */
function worthView({ worth }, game) {
  const shown = worth.slice(0, MOST_WORTH);
  const rows = shown.map(({ group, part, more, cost, gain, fits }) => [
    (part === "count" ? `${more} more ${group}` : `${group}: ${labelOf(part, game)} +${more}`) + (fits ? "" : " *"),
    figure(cost),
    (100 * gain).toFixed(2),
  ]);
  const misfit = shown.some(({ fits }) => !fits)
    ? " * That is past the shipyard's limits, so something must make room."
    : "";
  const key = `The best buy is first. “Adds” is in percentage points of the best fleet's chance.${misfit}`;
  const content = [table(["A little more", "Costs", "Adds"], rows), h("p", "faint", key)];
  return rows.length > 0 && foldout("What a little more would be worth", content);
}

/** @param {Subject} subject @param {Design} design @param {boolean} isCounter */
function designView(subject, design, isCounter) {
  const { game } = subject;
  const lead = `${OPEN_RULES} The figures for the best fleet are for the worst case.`;
  return [
    verdict(design, isCounter),
    fleetView(subject, design, design, "It"),
    design.alternatives.map((other) => fleetView(subject, design, other, "Another kind")),
    design.usual_fleet && fleetView(subject, design, design.usual_fleet, "Under the usual rules alone, the best"),
    worthView(design, game),
    design.assumptions.map((assumption) => h("p", "faint", assumption)),
    openRules(readingSentences(design.readings, game, `it ${verbOf(design)}`), lead),
    h(
      "p",
      "faint",
      `It is the best of ${counted(design.fleets_tried, "fleet")}, checked in ${counted(design.runs, "new battle")}.`,
    ),
  ];
}

/** @param {Subject} subject */
export function DesignTool(subject) {
  const { state } = subject;
  const settings = state.at("design");
  const scenario = owned(state.value);
  const isText = typeof scenario === "string";
  const aims = { ...AIMS, ...(isText || isTable(scenario.defender?.planet) ? OF_A_PLANET : {}) };
  const chosen = Object.fromEntries(Object.entries(settings.keys).filter(([key]) => key in aims));
  const keys = { ...chosen, ...battleKeys(state.value, scenario) };
  const outcome = useAnswer(question("battle/design", keys, { isSlow: true }), { waits: true });
  const hasYard = isText || scenario.shipyard !== undefined;
  const controls = [
    h("h2", {}, "What should I build?"),
    hasYard ? h("div", "row", button("Design my fleet", outcome.start, "primary")) : h("p", "faint", NO_SHIPYARD),
    hasYard &&
      h(Foldout, { summary: "Design for another aim", isWanted: settings.value !== undefined }, fields(settings, aims)),
  ];
  /** @param {Design} design */
  const view = (design) => designView(subject, design, settings.keys.counter === true);
  return toolCard({ settings, outcome, controls, view });
}
