// Both sides of a scenario, as a form made for its game.

import { ask } from "../api.js";
import { button, figure, fill, h, percent, title } from "../dom.js";
import { Form, field, fold } from "../form.js";
import { GAMES } from "./games.js";
import { get, set } from "./keys.js";

/** @import { Json } from "../dom.js" */
/** @import { Path } from "../form.js" */

const SIDES = ["attacker", "defender"];
const STAYS_HOME = ["solar_satellite", "crawler"];

export class Editor {
  /** Each group's line of derived figures. @type {Map<Json, HTMLElement>} */
  #derived = new Map();

  /**
   * @param {Json} scenario It is changed in place.
   * @param {Form} form
   * @param {Json[]} catalogue OGame's.
   * @param {{changed: () => void, imported: (text: string, warnings: Json[]) => unknown}} on
   */
  constructor(scenario, form, catalogue, on) {
    this.scenario = scenario;
    this.form = form;
    this.catalogue = catalogue;
    this.on = on;
    this.game = GAMES[fold(scenario.rules)];
    const hidden = ["guesses", "designs", "observed_hit"].filter((key) => key in scenario);
    this.element = h(
      "div",
      "stack",
      hidden.length > 0 &&
        h(
          "p",
          "card faint",
          `This scenario also has ${hidden.map(title).join(" and ").toLowerCase()}, which count. “Edit as text” shows them.`,
        ),
      h(
        "div",
        "sides",
        SIDES.map((side) => this.#side(side)),
      ),
      h(
        "section",
        "card",
        h("h2", {}, "Rules"),
        this.#fields(this.game.top, scenario, () => ["scenario"], "fields roomy"),
      ),
    );
  }

  /** @param {import("./games.js").Fields} fields @param {Json} keys @param {() => Path} where */
  #fields(fields, keys, where, className = "fields") {
    const inputs = Object.entries(fields).flatMap(([key, look]) => {
      const path = key.split(".");
      if (key === "wave" && where()[1] === "defender") return [];
      const value = get(keys, path) ?? (look.kind === "switch" ? look.usual : undefined);
      const input = field({ label: title(path[path.length - 1]), ...look }, value, (typed) => {
        set(keys, path, typed);
        this.on.changed();
      });
      return [this.form.at(input, () => [...where(), ...path])];
    });
    return h("div", className, inputs);
  }

  /** The place in the catalogue of a group that says no more than its unit and count. @param {Json} group */
  #listed(group) {
    const isPlain = this.game === GAMES.ogame && Object.keys(group).every((key) => key === "name" || key === "count");
    return isPlain ? this.catalogue.findIndex((unit) => fold(unit.name) === fold(group.name)) : -1;
  }

  /** A count for each of OGame's units, kept in the order in which the game fires them. @param {string} side @param {Json[]} units @param {string} kind */
  #catalogue(side, units, kind) {
    const inputs = this.catalogue.flatMap((unit, place) => {
      const index = () => units.findIndex((group) => this.#listed(group) === place);
      const cannotFly = side === "attacker" && (kind === "defence" || STAYS_HOME.includes(unit.name));
      if (unit.kind !== kind || (cannotFly && index() < 0)) return [];
      const input = field({ label: title(unit.name), usual: "0" }, units[index()]?.count, (count) => {
        const [old, next] = [
          index(),
          units.findLastIndex((group) => this.#listed(group) >= 0 && this.#listed(group) < place) + 1,
        ];
        units.splice(
          old < 0 ? next : old,
          old < 0 ? 0 : 1,
          ...(count === undefined ? [] : [{ name: unit.name, count }]),
        );
        this.on.changed();
      });
      return [this.form.at(input, () => ["scenario", side, "units", index()])];
    });
    return (
      inputs.length > 0 && h("fieldset", "catalogue", h("legend", {}, kind === "ship" ? "Ships" : "Defences"), inputs)
    );
  }

  /** @param {string} side @param {Json[]} units @param {Json} group */
  #group(side, units, group) {
    const where = () => ["scenario", side, "units", units.indexOf(group)];
    const [derived, more] = [h("span", "faint"), this.#fields(this.game.more, group, where)];
    const remove = () => {
      units.splice(units.indexOf(group), 1);
      element.closest("section")?.querySelector(".add")?.closest("button")?.focus();
      element.remove();
      this.on.changed();
    };
    const open = Object.keys(this.game.more).some((key) => get(group, key.split(".")) !== undefined);
    const element = h(
      "div",
      { className: "stack group", role: "group", ariaLabel: "A group" },
      this.#fields(this.game.group, group, where),
      h("div", "row spread", derived, button("Remove", remove, "quiet")),
      more.hasChildNodes() && h("details", { open }, h("summary", "faint", "More"), more),
    );
    this.#derived.set(group, derived);
    return this.form.at(element, where);
  }

  /** @param {string} side */
  #pasteBox(side) {
    const isOgame = this.game === GAMES.ogame;
    const usual = isOgame
      ? "Cruiser 250\nBattleship 40\nWeapons Technology 12"
      : `name,count,${this.game === GAMES.ferion ? "hit_points" : "hull"}`;
    const [own, label] = [
      h("div", "stack"),
      isOgame ? `Paste ${side === "defender" ? "an espionage report" : "a fleet list"}` : "Paste rows of a spreadsheet",
    ];
    const form = new Form(own);
    let text = "";
    const read = () =>
      ask("battle/import", { text, side, scenario: this.scenario }).then(
        (it) => this.on.imported(it.scenario, it.warnings),
        (mistake) => form.show(mistake),
      );
    const box = field({ label: `The ${side}'s text`, kind: "area", rows: 4, usual }, "", (typed) => {
      text = typed ?? "";
    });
    box.onpaste = () => setTimeout(read);
    fill(own, form.at(box, ["text"]), h("div", "row", button("Read it", read)));
    return h("details", {}, h("summary", {}, label), own);
  }

  /** @param {string} side */
  #side(side) {
    this.scenario[side] ??= {};
    const keys = this.scenario[side];
    keys.units ??= [];
    const groups = h(
      "div",
      "stack",
      keys.units
        .filter((/** @type {Json} */ it) => this.#listed(it) < 0)
        .map((/** @type {Json} */ it) => this.#group(side, keys.units, it)),
    );
    const add = () => {
      let number = 1;
      while (keys.units.some((/** @type {Json} */ group) => group.name === `Group ${number}`)) number++;
      keys.units.push({ name: `Group ${number}`, ...this.game.newGroup });
      groups
        .appendChild(this.#group(side, keys.units, keys.units.at(-1)))
        .querySelector("input")
        ?.select();
      this.on.changed();
    };
    const clear = () => {
      this.scenario[side] = {};
      const blank = this.#side(side);
      card.replaceWith(blank);
      blank.querySelector("button")?.focus();
      this.on.changed();
    };
    const sections = Object.entries(this.game.sides[side]).map(([name, fields]) =>
      h(
        "fieldset",
        {},
        h("legend", {}, name),
        this.#fields(fields, keys, () => ["scenario", side]),
      ),
    );
    const card = h(
      "section",
      { className: `card ${side}`, ariaLabel: title(side) },
      h("div", "row spread", h("h2", {}, title(side)), button("Clear", clear, "quiet")),
      this.#pasteBox(side),
      sections[0],
      this.game === GAMES.ogame && ["ship", "defence"].map((kind) => this.#catalogue(side, keys.units, kind)),
      sections.slice(1),
      groups,
      h(
        "div",
        "row",
        button(this.game === GAMES.ogame ? "Add an ally, a wave or a bonus" : "Add a design", add, "add"),
      ),
    );
    return this.form.at(card, ["scenario", side]);
  }

  /** Shows what the server has worked out for each group. @param {Json[]} rows */
  derive(rows) {
    for (const side of SIDES) {
      rows
        .filter((row) => row.side === side)
        .forEach((row, index) => {
          const hits = Object.entries(row.damage_a_hit ?? {})
            .filter(([, damage]) => damage > 0)
            .map(([name, damage]) => `${figure(damage)} to ${name}`);
          const text =
            "dodge" in row
              ? `Dodges ${percent(row.dodge)} of shots`
              : hits.length > 0 && `A hit does ${hits.slice(0, 3).join(", ")}`;
          this.#derived.get(this.scenario[side].units[index])?.replaceChildren(text || "");
        });
    }
  }
}
