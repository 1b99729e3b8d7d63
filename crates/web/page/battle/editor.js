// Both sides of a scenario and the guesses at the defender, in the fields that its game asks for.

import { button, figure, h, percent, title } from "../dom.js";
import { field, fold, numberIfClear, setUsual } from "../field.js";
import { get, isTable, set } from "./keys.js";
import { lifeformBonus, lifeformsPart, spellOutBonuses } from "./lifeforms.js";
import { areRare, isOgame, listedUnit, unitLists, unseenLevel } from "./ogame.js";
import { pasteBox } from "./paste.js";
import { sideFields } from "./readings.js";
import { hasManyReports } from "./targets.js";

/** @import { BattleField, BattleGameForm, BattleImportAnswer, Side, UnitSheetAnswer } from "../../types/questions.js" */
/** @import { Look } from "../field.js" */
/** @import { Form, Path } from "../form.js" */
/** @import { Army, Keys, Scenario } from "./keys.js" */
/** @import { Catalogue } from "./ogame.js" */
/** @typedef {{side: Side, isGuess: boolean, keys: Army, units: Keys[], where: () => Path}} Owner A side or a guess. */
/**
 * The screen around an editor.
 * @typedef {object} Host
 * @property {Form} form
 * @property {Catalogue} catalogue OGame's.
 * @property {() => boolean} isUnseenEmpty
 * @property {() => void} changed
 * @property {(imported: BattleImportAnswer) => unknown} imported
 * @property {(reports: string) => void} rank
 */

/** @type {Side[]} */
const SIDES = ["attacker", "defender"];

/** The keys at the top of a scenario that a form may have no field for. */
const ONLY_IN_TEXT = { designs: "shared designs", observed_hit: "a hit that you observed" };

/** The hits that a group's line lists. */
const HITS_SHOWN = 3;

/** @type {BattleField} */
const GUESS_NAME = { key: "name", label: "Name of the guess", kind: "text", usual: null, choices: [], start: null };

/** The switches for which "not known" is not the same as off. */
const OPEN_SWITCHES = ["retreats"];

/** @type {[string, string][]} */
const ON_OR_OFF = [
  ["true", "On"],
  ["false", "Off"],
];

/** @param {BattleField} field @returns {Look} */
function lookOf({ key, label, kind, usual, choices }) {
  if (OPEN_SWITCHES.includes(key)) return { label, choices: ON_OR_OFF, usual: "Not known", isWide: true };
  if (kind === "choice") return { label, choices, usual: usual ?? "None", isWide: true };
  if (kind === "switch" || kind === "member") return { label, kind: "switch" };
  return kind === "text" ? { label, kind, isWide: true } : { label };
}

/** A part that is open if any of its fields has a value. @param {string} summary @param {HTMLElement} inputs @param {BattleField[]} fields @param {Keys} keys */
function folded(summary, inputs, fields, keys) {
  const open = fields.some((own) => get(keys, own) !== undefined);
  return h("details", { open }, h("summary", {}, summary), inputs);
}

/** What a scenario has that its form cannot show. @param {BattleGameForm} game @param {Scenario} scenario */
function onlyInText(game, scenario) {
  const hidden = Object.entries(ONLY_IN_TEXT).flatMap(([key, words]) => (key in scenario ? [words] : []));
  const settings = Object.keys(isTable(scenario.settings) ? scenario.settings : {});
  const areAllShown = settings.every((key) => game.top.some((own) => own.key === `settings.${key}`));
  return areAllShown ? hidden : [...hidden, "some rare server settings"];
}

/** The first of "Stem 1", "Stem 2" and so on that is free. @param {string} stem @param {Keys[]} named */
function freeName(stem, named) {
  let number = 1;
  while (named.some((it) => it.name === `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** What the server has worked out for a group, where its game has such figures. @param {UnitSheetAnswer["units"][number]} row */
function derivedWords({ dodge, damage_a_hit: damages }) {
  if (typeof dodge === "number") return `It dodges ${percent(dodge)} of shots.`;
  const hits = Object.entries(isTable(damages) ? damages : {})
    .filter(([, damage]) => damage > 0)
    .map(([name, damage]) => `${figure(damage)} to ${name}`);
  return hits.length > 0 ? `One hit does ${hits.slice(0, HITS_SHOWN).join(", ")}.` : "";
}

export class Editor {
  /** Each group's line of derived figures. @type {Map<Keys, HTMLElement>} */
  #derived = new Map();
  /** The fields whose meaning when empty depends on others. @type {Map<HTMLElement, () => unknown>} */
  #usuals = new Map();
  /** All that are shown. @type {Army[]} */
  #guesses;
  /** The guesses that were added here, and not read from a file. @type {Set<Army>} */
  #added = new Set();
  #guessCards = h("div", "sides");

  /** @param {BattleGameForm} game @param {Scenario} scenario It is changed in place. @param {Host} host */
  constructor(game, scenario, host) {
    this.game = game;
    this.scenario = scenario;
    this.host = host;
    this.catalogue = isOgame(game) ? host.catalogue : [];
    if (isOgame(game)) spellOutBonuses(scenario);
    this.#guesses = [...(scenario.guesses ?? [])];
    const sides = SIDES.map((side) => this.#side(side));
    this.#guessCards.append(...this.#guesses.map((guess) => this.#guess(guess)));
    const hidden = onlyInText(game, scenario);
    const top = this.#fields(game.top, scenario, () => ["scenario"], undefined, "fields roomy");
    const rules = isOgame(game) ? folded("Server settings", top, game.top, scenario) : [h("h2", {}, "Rules"), top];
    this.element = h(
      "div",
      "stack",
      hidden.length > 0 &&
        h("p", "card faint", `This battle also uses ${hidden.join(" and ")}. Press “Edit as text” to see more.`),
      h("div", "sides", sides),
      this.#guessCards,
      game.top.length > 0 && h("section", "card", rules),
    );
  }

  changed() {
    // A new guess would stand for an empty planet, so it counts only once it says something.
    const says = (/** @type {Army} */ { name: _, units = [], ...rest }) => units.length + Object.keys(rest).length > 0;
    const guesses = this.#guesses.filter((guess) => !this.#added.has(guess) || says(guess));
    if (guesses.length > 0) this.scenario.guesses = guesses;
    else delete this.scenario.guesses;
    this.host.changed();
  }

  /** Has a field show what it means when it is empty. @param {HTMLElement} input @param {() => unknown} usual */
  keepUsual(input, usual) {
    this.#usuals.set(input, usual);
  }

  /** Brings those meanings up to date. */
  showUsuals() {
    for (const [input, usual] of this.#usuals) {
      if (input.isConnected) setUsual(input, usual()?.toString());
      else this.#usuals.delete(input);
    }
  }

  /** Shows what the server has worked out for each group. @param {UnitSheetAnswer["units"]} rows */
  derive(rows) {
    for (const side of SIDES) {
      const own = rows.filter((row) => row.side === side);
      this.scenario[side]?.units?.forEach((group, at) => {
        this.#derived.get(group)?.replaceChildren(own[at] ? derivedWords(own[at]) : "");
      });
    }
  }

  addGuess() {
    const guess = { name: freeName("Guess", this.#guesses) };
    this.#guesses.push(guess);
    this.#added.add(guess);
    const card = this.#guessCards.appendChild(this.#guess(guess));
    this.showUsuals();
    card.querySelector("input")?.focus();
  }

  /** What a side's or a guess's field means when it is empty. @param {Owner} owner @param {BattleField} own */
  #ofOwner(owner, own) {
    const defenders = owner.isGuess ? get(this.scenario.defender, own) : undefined;
    return defenders ?? unseenLevel(this, owner, own) ?? own.usual;
  }

  /** A group has what its design gives, and then what its side has. @param {Owner} owner @param {Keys} group @param {BattleField} own */
  #ofGroup(owner, group, own) {
    const design = this.scenario.designs?.find((it) => fold(it.name) === fold(group.name));
    const ofSide = sideFields(this.game, owner.side).find((it) => it.key === own.key);
    const inherited = ofSide && (get(owner.keys, ofSide) ?? this.#ofOwner(owner, ofSide));
    return get(design, own) ?? inherited ?? lifeformBonus(owner, group, own.key) ?? own.usual;
  }

  /** @param {BattleField[]} fields @param {Keys} keys @param {() => Path} where @param {(own: BattleField) => unknown} usual */
  #fields(fields, keys, where, usual = (own) => own.usual, className = "fields") {
    const inputs = fields.map((own) => {
      const look = lookOf(own);
      const isSwitch = look.kind === "switch";
      const input = field(look, get(keys, own) ?? (isSwitch ? usual(own) : undefined), (typed) => {
        set(keys, own, typed);
        this.changed();
      });
      if (!isSwitch) this.keepUsual(input, () => usual(own) ?? look.usual);
      return this.host.form.at(input, () => [...where(), ...own.key.split(".")]);
    });
    return h("div", className, inputs);
  }

  /** @param {Owner} owner @param {Keys} group */
  #group(owner, group) {
    const { units } = owner;
    const where = () => [...owner.where(), "units", units.indexOf(group)];
    /** @param {BattleField[]} all */
    const fields = (all) => {
      const offered = all.filter((own) => owner.side === "attacker" || own.key !== "wave");
      return this.#fields(offered, group, where, (own) => this.#ofGroup(owner, group, own));
    };
    const remove = () => {
      units.splice(units.indexOf(group), 1);
      element.closest("section")?.querySelector(".add")?.closest("button")?.focus();
      element.remove();
      this.changed();
    };
    const derived = h("span", "faint");
    const more = fields(this.game.more);
    const element = h(
      "div",
      { className: "stack group", role: "group", ariaLabel: "A group" },
      fields(this.game.group),
      h("div", "row spread", derived, button("Remove", remove, "quiet")),
      more.hasChildNodes() && folded("More figures", more, this.game.more, group),
    );
    this.#derived.set(group, derived);
    return this.host.form.at(element, where);
  }

  /** The groups that have no place in a list of units, and a way to add one. @param {Owner} owner */
  #groups(owner) {
    const { units } = owner;
    const unlisted = units.filter((group) => !listedUnit(this.catalogue, group));
    const groups = h(
      "div",
      "stack",
      unlisted.map((group) => this.#group(owner, group)),
    );
    const add = () => {
      const group = { name: freeName("Group", units) };
      for (const own of this.game.group) if (own.start !== null) set(group, own, numberIfClear(own.start));
      units.push(group);
      groups.appendChild(this.#group(owner, group)).querySelector("input")?.select();
      this.changed();
    };
    const ofOgame = owner.side === "attacker" ? "Add an ally, a wave or a bonus" : "Add an ally or a bonus";
    return [groups, h("div", "row", button(isOgame(this.game) ? ofOgame : "Add a design", add, "add"))];
  }

  /** Everything that a side or a guess has. @param {Side} side @param {Army} keys @param {() => Path} where */
  #army(side, keys, where) {
    keys.units ??= [];
    /** @type {Owner} */
    const owner = { side, keys, where, units: keys.units, isGuess: keys !== this.scenario[side] };
    const [first, ...others] = this.game.sides[side].map(({ heading, fields }) => {
      const isRare = areRare(this.game, fields);
      const className = isRare ? "fields pairs" : "fields";
      const inputs = this.#fields(fields, keys, where, (own) => this.#ofOwner(owner, own), className);
      if (isRare) return folded(heading, inputs, fields, keys);
      const section = h("fieldset", {}, h("legend", {}, heading), inputs);
      // Fields that make up one table give their heading as its label.
      const [table, inner] = fields[0].key.split(".");
      return inner ? this.host.form.at(section, () => [...where(), table]) : section;
    });
    const lifeforms = isOgame(this.game) && lifeformsPart(this, owner);
    return [first, ...unitLists(this, owner), ...others, lifeforms, ...this.#groups(owner)];
  }

  /** Several espionage reports in one paste are ranked. @param {Side} side */
  #pasteBox(side) {
    const box = pasteBox(this.game, this.scenario, side, this.host.imported);
    box.addEventListener("mistake", (event) => {
      const text = box.querySelector("textarea")?.value ?? "";
      if (!isOgame(this.game) || !(event instanceof CustomEvent) || !hasManyReports(event.detail, text)) return;
      event.preventDefault();
      this.host.rank(text);
    });
    return box;
  }

  /** @param {Side} side @returns {HTMLElement} */
  #side(side) {
    this.scenario[side] ??= {};
    const where = () => ["scenario", side];
    const clear = () => {
      this.scenario[side] = {};
      const blank = this.#side(side);
      card.replaceWith(blank);
      blank.querySelector("button")?.focus();
      this.changed();
    };
    const guess = side === "defender" && button("Add a guess", () => this.addGuess(), "quiet");
    const card = h(
      "section",
      { className: `card ${side}`, ariaLabel: title(side) },
      h("div", "row spread", h("h2", {}, title(side)), h("div", "row", guess, button("Clear", clear, "quiet"))),
      this.host.form.at(h("div", "stack"), where),
      h("p", "faint", String(this.scenario[side].name ?? "")),
      this.#pasteBox(side),
      this.#army(side, this.scenario[side], where),
    );
    return card;
  }

  /** @param {Army} guess */
  #guess(guess) {
    const where = () => ["scenario", "guesses", this.scenario.guesses?.indexOf(guess) ?? -1];
    const remove = () => {
      this.#guesses.splice(this.#guesses.indexOf(guess), 1);
      card.remove();
      this.changed();
    };
    const card = h(
      "section",
      { className: "card defender", ariaLabel: "A guess" },
      h("div", "row spread", h("h2", {}, "A guess at the defender"), button("Remove the guess", remove, "quiet")),
      h("p", "faint", "Its units are added to the defender's. An empty field has the figure shown in grey."),
      this.host.form.at(h("div", "stack"), where),
      this.#fields([GUESS_NAME], guess, where),
      this.#army("defender", guess, where),
    );
    return card;
  }
}
