// Files, examples and pasted texts, each into the battle of its game.

import { ask, example, mistakeOf, textOf } from "../api.js";
import { isSame, isTable } from "../model/entered.js";
import { goTo, place } from "../model/place.js";
import { battleFacts } from "./facts.js";
import { asScenario, listOf } from "./keys.js";
import { spellOutBonuses } from "./lifeforms.js";
import { battleOf, replaceBattle, withGuessesThatCount } from "./state.js";
import { hasManyReports, rankReports } from "./targets.js";

/** @import { BattleImportAnswer, ImportedSide, Side } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Keys } from "../model/entered.js" */
/** @import { Army, Scenario } from "./keys.js" */

/** A group with one of these is an ally's or a later wave's, which no paste of one player's ships speaks of. */
const KEYS_OF_OTHERS = ["fleet", "tech", "unit", "wave"];

/** The game that a scenario names, whether or not the rest of it can be read. @param {unknown} scenario */
export function rulesOf(scenario) {
  const named = isTable(scenario) ? scenario.rules : /^\s*rules\s*=\s*["']?(\w+)/im.exec(String(scenario))?.[1];
  return typeof named === "string" ? named.toLowerCase() : undefined;
}

/** The keys as a form holds them, if one can. @param {unknown} keys */
export function forForm(keys) {
  const scenario = asScenario(keys);
  if (scenario && rulesOf(scenario) === "ogame") spellOutBonuses(scenario);
  return scenario;
}

/** @param {string} text */
export async function keysOf(text) {
  const scenario = forForm((await ask("battle/read", { scenario: text })).keys);
  if (!scenario) throw { code: "invalid", message: "The form cannot show this text.", hint: "Mend its mistake first." };
  return scenario;
}

/** The tab of a scenario's game, or else the one that shows. @param {unknown} scenario */
async function tabFor(scenario) {
  const { gameOf, games } = await battleFacts();
  return (gameOf(rulesOf(scenario)) ?? gameOf(place?.tab) ?? games[0]).rules;
}

/** A text that no form can hold is shown as it is, with its mistake. @param {string} text */
export async function openScenario(text) {
  const scenario = await keysOf(text).catch((thrown) => (mistakeOf(thrown).isPassing ? Promise.reject(thrown) : text));
  const tab = await tabFor(scenario);
  replaceBattle(battleOf(tab), { scenario: rulesOf(scenario) === tab ? scenario : text });
  goTo("battle", tab);
}

/** @param {string} name */
export async function exampleBattle(name) {
  const scenario = await keysOf(await textOf(await example(name)));
  return { scenario, example: scenario };
}

/** Without the keys that are still an example's. @template {Keys} T @param {T} keys @param {unknown} example */
function withoutExample(keys, example) {
  const own = Object.entries(keys).filter(([key, value]) => !isTable(example) || !isSame(value, example[key]));
  return /** @type {T} */ (Object.fromEntries(own));
}

/** A report is of one planet, and what was known of another must not pass for this one's. @param {Army} defender @param {ImportedSide} pasted */
function isSamePlanet({ coordinates }, pasted) {
  if (coordinates || pasted.keys.coordinates)
    return String(coordinates).replace(/[[\]\s]/g, "") === pasted.keys.coordinates;
  return !pasted.resources && pasted.unseen.length < 2 && !pasted.unseen.includes("research");
}

/** What stays of a scenario when these sides are pasted into it. @param {Scenario} scenario @param {Scenario | undefined} example @param {ImportedSide[]} sides */
function keptOf(scenario, example, sides) {
  const { rules, attacker, defender, designs, shipyard, ...top } = scenario;
  /** @type {Scenario} */
  const kept = {
    rules,
    attacker,
    defender,
    designs,
    shipyard,
    ...(sides.length > 0 ? withoutExample(top, example) : top),
  };
  for (const pasted of sides) {
    const army = withoutExample(scenario[pasted.side] ?? {}, example?.[pasted.side]);
    const isNewPlanet = rules === "ogame" && pasted.side === "defender" && !isSamePlanet(army, pasted);
    kept[pasted.side] = isNewPlanet ? { units: army.units } : army;
    if (isNewPlanet && isTable(kept.settings)) kept.settings = { ...kept.settings, plunder: undefined };
  }
  return kept;
}

/** What a combat report's losses were like. @param {BattleImportAnswer} imported @returns {Mistake[]} */
function luckOf({ fought }) {
  return (fought?.luck ?? []).map(({ side, lost, expected, luckier_than: share }) => {
    const [real, usual] = [lost, expected].map((value) => Math.round(value).toLocaleString("en"));
    const rank = `${share < 0.5 ? "unluckier" : "luckier"} than ${Math.round(100 * Math.max(share, 1 - share))}%`;
    return { message: `The ${side} lost ${real}, and loses ${usual} on average. That is ${rank} of battles.` };
  });
}

/** A game's battle with a text in it, and what the text said beside its figures. @param {string} tab @param {string} text @param {Side} [side] */
async function withPasted(tab, text, side) {
  const { scenario: given = { rules: tab }, example, sent } = battleOf(tab).value ?? {};
  const scenario = typeof given === "string" ? await keysOf(given) : given;
  const { designs, shipyard } = scenario;
  const found = await ask("battle/import", { text, side, scenario: { rules: tab, designs, shipyard } });
  const kept = keptOf(withGuessesThatCount(scenario), example, found.sides);
  const imported = await ask("battle/import", { text, side, scenario: kept });
  const next = await keysOf(imported.scenario);
  const [only] = tab === "ogame" && found.sides.length === 1 ? found.sides : [];
  const army = only && next[only.side];
  if (army) {
    /** @param {Keys} group */
    const isOthers = (group) => KEYS_OF_OTHERS.some((key) => key in group);
    const staying = (kept[only.side]?.units ?? []).filter(isOthers);
    if (!listOf(army.units).some((it) => isTable(it) && isOthers(it))) army.units = [...(army.units ?? []), ...staying];
  }
  return {
    scenario: next,
    example,
    sent: found.sides.length > 0 ? undefined : sent,
    // What was not seen is told in place of the odds.
    notes: [...luckOf(imported), ...imported.warnings.filter((it) => it.code !== "unseen")],
  };
}

/** Several espionage reports in one text are ranked. @param {string} tab @param {string} text @param {Side} [side] */
export async function paste(tab, text, side) {
  try {
    replaceBattle(battleOf(tab), await withPasted(tab, text, side));
  } catch (thrown) {
    if (tab !== "ogame" || !hasManyReports(mistakeOf(thrown), text)) throw thrown;
    await rankReports(text);
  }
}

/** @param {string} text */
export async function openPasted(text) {
  const tab = await ask("battle/import", { text }).then(
    ({ rules }) => rules,
    (thrown) => (hasManyReports(mistakeOf(thrown), text) ? "ogame" : Promise.reject(thrown)),
  );
  await paste(tab, text);
  goTo("battle", tab);
}
