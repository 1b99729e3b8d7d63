// A report at any of its steps, from its stored events alone. docs/reports.md has their format.

import { counted, figure, listed, title, unitName } from "../ui/words.js";
import { emblemOf } from "./shapes.js";

/** @import { PlanetState, ReportEvent, ReportedBattle, ReportSquad, ReportWave, Side } from "../../types/questions.js" */
/** @typedef {{side: Side, index: number, name: string, first: number, squad: ReportSquad, emblem: import("./shapes.js").Emblem}} Squad `first` is its first unit's number. */
/** @typedef {{field: Field, step: number, when: string, what: string, result?: string}} Stop A moment that a replay can stop at. */

/** @type {Side[]} */
export const SIDES = ["attacker", "defender"];
export const [ROUND, HIT, CRITICAL, DODGED, STOPPED, WASTED, DESTROYED, BUILDING, DEFENCE, POPULATION, CAPTURED] =
  Array(11).keys();

/** What the events from BUILDING on take one of. @type {(keyof PlanetState)[]} */
const PLANET_LOSSES = ["buildings", "defence_buildings", "population"];

/** One wave. Its steps are its events or, if it has none, its rounds. */
export class Field {
  step = 0;
  isCaptured = false;
  /** @type {PlanetState | undefined} */
  planet;
  /** For each of `squads`. @type {number[]} */
  alive = [];

  /** @param {ReportedBattle} report @param {ReportWave} wave */
  constructor(report, wave) {
    this.report = report;
    this.wave = wave;
    this.number = report.waves.indexOf(wave) + 1;
    this.events = wave.events ?? undefined;
    this.steps = (wave.events ?? wave.rounds).length;
    let next = 1;
    /** @type {Squad[]} */
    this.squads = SIDES.flatMap((side) =>
      wave.groups[side].map((squad, index) => {
        next += squad.count;
        const name = unitName(report[side].units[index].name);
        return {
          side,
          index,
          name,
          first: next - squad.count,
          squad,
          emblem: emblemOf(report.rules, side, index, name),
        };
      }),
    );
    const units = this.events ? next : 0;
    this.hull = new Float64Array(units);
    this.shield = new Float64Array(units);
    this.squadOf = new Uint16Array(units);
    this.#rewind();
  }

  /** What a hit on the planet takes once its energy is gone. */
  get garrison() {
    return this.wave.planet?.has_troops ? "troops" : "population";
  }

  #rewind() {
    this.step = 0;
    this.isCaptured = false;
    this.planet = this.wave.planet ? { ...this.wave.planet.before } : undefined;
    this.alive = this.squads.map(({ squad }) => squad.count);
    this.squads.forEach(({ first, squad }, at) => {
      let unit = first;
      for (const [count, hull, shield] of squad.before ?? []) {
        this.hull.fill(hull, unit, unit + count);
        this.shield.fill(shield, unit, unit + count);
        this.squadOf.fill(at, unit, unit + count);
        unit += count;
      }
    });
  }

  /** @param {number} round */
  #begin(round) {
    let unit = 1;
    for (const [count, shield] of this.report.shields[this.number - 1][round - 1] ?? []) {
      this.shield.fill(shield, unit, unit + count);
      unit += count;
    }
  }

  /** @param {ReportEvent} event */
  #apply([kind, , to, shield, hull]) {
    const { planet } = this;
    if (kind === ROUND) {
      this.#begin(hull);
    } else if (kind <= CRITICAL && to === 0 && planet) {
      planet.energy -= shield;
      planet[this.garrison] -= hull;
    } else if (kind <= CRITICAL) {
      this.shield[to] -= shield;
      this.hull[to] -= hull;
    } else if (kind === DESTROYED) {
      this.hull[to] = this.shield[to] = 0;
      this.alive[this.squadOf[to]] -= 1;
    } else if (kind === CAPTURED) {
      this.isCaptured = true;
    } else if (kind >= BUILDING && planet) {
      planet[PLANET_LOSSES[kind - BUILDING]] -= 1;
    }
  }

  /** @param {number} step */
  seek(step) {
    if (step < this.step) this.#rewind();
    if (this.events) {
      while (this.step < step) this.#apply(this.events[this.step++]);
    } else if (step > 0) {
      const { planet, survivors } = this.wave.rounds[step - 1];
      this.step = step;
      this.planet = planet ?? undefined;
      this.alive = this.squads.map(({ side, index }) => survivors[side][index]);
    }
  }

  /** @param {number} round */
  #roundName(round) {
    return `${title(this.report.round_name)} ${figure(round)}`;
  }

  /** @param {number} unit */
  #name(unit) {
    const { side, name, first } = this.squads[this.squadOf[unit]];
    return unit === 0 ? "the planet" : `${this.report.players[side]}'s ${name} ${unit - first + 1}`;
  }

  /** @param {ReportEvent} event */
  #tell([kind, from, to, shield, hull]) {
    const shooter = from ? this.#name(from) : "The planet";
    const target = this.#name(to);
    const parts = to === 0 ? ["energy", this.garrison] : ["shield", "hull"];
    const taken = [shield, hull].flatMap((amount, at) =>
      amount ? [`${figure(amount / this.report.scale)} ${parts[at]}`] : [],
    );
    const harm = taken.length > 0 ? `for ${taken.join(" and ")}` : "and does no harm";
    return [
      `${this.#roundName(hull)} begins`,
      `${shooter} hits ${target} ${harm}`,
      `${shooter} hits ${target} critically ${harm}`,
      `${target} dodges a shot from ${shooter}`,
      `${target} stops a shot from ${shooter}`,
      `${shooter} hits the wreck of ${target}`,
      `${target} is destroyed`,
      "A building is destroyed",
      "A defence building is destroyed",
      "The planet loses 1 population",
      "The planet is captured",
    ][kind];
  }

  get verdict() {
    const { winner } = this.wave;
    if (winner === "draw") return "It is a draw";
    return `${this.report.players[winner]} ${this.planet && winner === "attacker" ? "takes the planet" : "wins"}`;
  }

  /** The latest events, the last one last. @param {number} most */
  shots(most) {
    return this.events?.slice(Math.max(0, this.step - most), this.step).map((event) => this.#tell(event)) ?? [];
  }

  /** What each side fires and destroys in one entry of `wave.rounds`. @param {number} index */
  #roundInWords(index) {
    const { rounds } = this.wave;
    const { round, fire, survivors, planet } = rounds[index];
    const before = rounds[index - 1];
    const ofSides = SIDES.flatMap((side) => {
      const losses = this.squads.flatMap(({ side: owner, index, name, squad }) => {
        const lost = owner === side ? 0 : (before?.survivors[owner][index] ?? squad.count) - survivors[owner][index];
        return lost > 0 ? [`${figure(lost)} × ${name}`] : [];
      });
      const earlier = before?.planet ?? this.wave.planet?.before;
      for (const part of side === "attacker" && earlier && planet
        ? /** @type {const} */ (["energy", this.garrison])
        : []) {
        const lost = Number(earlier?.[part]) - Number(planet?.[part]);
        if (lost > 0) losses.push(`${figure(lost)} ${part}`);
      }
      const harm = losses.length > 0 ? `, and destroys ${listed(losses)}` : "";
      return fire[side].shots > 0
        ? [`${this.report.players[side]} fires ${counted(fire[side].shots, "shot")}${harm}.`]
        : [];
    });
    const first = (before?.round ?? 0) + 1;
    const when = first < round ? `${this.#roundName(first)} to ${figure(round)}` : this.#roundName(round);
    return { when, what: ofSides.join(" ") || "Nobody fires." };
  }

  /** Its start, and the end of each round, each with the step that it is at. @returns {Stop[]} */
  stops() {
    const { rounds } = this.wave;
    const starts = new Map(this.events?.flatMap(([kind, , , , round], at) => (kind === ROUND ? [[round, at]] : [])));
    const ends = rounds.map(({ round }, index) => ({
      step: this.events ? (starts.get(round + 1) ?? this.steps) : index + 1,
      ...this.#roundInWords(index),
    }));
    const wave = this.report.waves.length > 1 ? `Wave ${this.number}, ` : "";
    return [{ step: 0, when: "The start", what: "" }, ...ends].map((stop, at) => ({
      ...stop,
      field: this,
      when: wave ? wave + stop.when.toLowerCase() : stop.when,
      result: at === rounds.length ? this.verdict : undefined,
    }));
  }
}

/** The last step of a raid in waves, which has its result and all its survivors. */
class RaidEnd extends Field {
  /** @param {ReportedBattle} report @param {Field[]} waves */
  constructor(report, waves) {
    const [first] = report.waves;
    /** @param {Side} side */
    const squads = (side) =>
      report[side].units.map(({ count, survivors }, at) => ({
        ...first.groups[side][at],
        count,
        survivors,
        is_docked: false,
        before: undefined,
      }));
    const groups = { attacker: squads("attacker"), defender: squads("defender") };
    super(report, { winner: report.winner, groups, planet: first.planet, rounds: [] });
    this.waves = waves;
    this.alive = this.squads.map(({ squad }) => squad.survivors);
    this.planet = report.planet ?? undefined;
    this.isCaptured = report.winner === "attacker";
  }

  /** @returns {Stop[]} */
  stops() {
    const what = this.waves.map((wave) => `Wave ${wave.number}: ${wave.verdict}.`).join(" ");
    return [{ field: this, step: 0, when: "The whole raid", what, result: this.verdict }];
  }
}

/** @param {ReportedBattle} report */
export function stopsOf(report) {
  const waves = report.waves.map((wave) => new Field(report, wave));
  return (waves.length > 1 ? [...waves, new RaidEnd(report, waves)] : waves).flatMap((field) => field.stops());
}
