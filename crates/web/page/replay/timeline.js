// A report at any of its steps, from its stored events alone. docs/reports.md has their format.

import { figure, unitName } from "../dom.js";

/** @import { Json } from "../dom.js" */
/** @typedef {[kind: number, from: number, to: number, shield: number, hull: number]} Stored */
/** @typedef {{side: string, index: number, name: string, first: number, squad: Json}} Squad `first` is its first unit's number. */

export const SIDES = ["attacker", "defender"];
export const [ROUND, HIT, CRITICAL, DODGED, STOPPED, WASTED, DESTROYED, BUILDING, DEFENCE, POPULATION, CAPTURED] =
  Array(11).keys();

/** One wave. Its steps are its events or, if it has none, its rounds. */
export class Field {
  step = 0;
  round = 0;
  isCaptured = false;
  /** @type {Json} */
  planet;
  /** For each of `squads`. @type {number[]} */
  alive = [];

  /** @param {Json} report @param {Json} wave */
  constructor(report, wave) {
    this.report = report;
    this.wave = wave;
    /** @type {Stored[] | undefined} */
    this.events = wave.events;
    this.steps = (wave.events ?? wave.rounds).length;
    let next = 1;
    /** @type {Squad[]} */
    this.squads = SIDES.flatMap((side) =>
      wave.groups[side].map((/** @type {Json} */ squad, /** @type {number} */ index) => {
        next += squad.count;
        return { side, index, name: unitName(report[side].units[index].name), first: next - squad.count, squad };
      }),
    );
    const units = this.events ? next : 0;
    this.hull = new Float64Array(units);
    this.shield = new Float64Array(units);
    this.squadOf = new Uint16Array(units);
    this.#rewind();
  }

  #rewind() {
    [this.step, this.round, this.isCaptured] = [0, 0, false];
    this.planet = this.wave.planet && { ...this.wave.planet.before };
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

  /** @param {number} tenths */
  #restoreShields(tenths) {
    if (this.report.rules === "ferion") return;
    for (const { first, squad } of this.squads.filter(({ squad }) => !squad.is_docked)) {
      for (let unit = first; unit < first + squad.count; unit++) {
        const comesBack = this.hull[unit] > 0 && (this.shield[unit] > 0 || this.report.rules === "ogame");
        if (comesBack) this.shield[unit] = Math.floor((squad.full_shield * tenths) / 10);
      }
    }
  }

  /** @param {Stored} event */
  #apply([kind, , to, shield, hull]) {
    if (kind === ROUND) {
      this.round = hull;
      this.#restoreShields(shield);
    } else if (kind <= CRITICAL && to === 0) {
      this.planet.energy -= shield;
      this.planet[this.wave.planet.has_troops ? "troops" : "population"] -= hull;
    } else if (kind <= CRITICAL) {
      this.shield[to] -= shield;
      this.hull[to] -= hull;
    } else if (kind === DESTROYED) {
      this.hull[to] = this.shield[to] = 0;
      this.alive[this.squadOf[to]] -= 1;
    } else if (kind === CAPTURED) {
      this.isCaptured = true;
    } else if (kind >= BUILDING) {
      this.planet[["buildings", "defence_buildings", "population"][kind - BUILDING]] -= 1;
    }
  }

  /** @param {number} step */
  seek(step) {
    if (step < this.step) this.#rewind();
    if (this.events) {
      while (this.step < step) this.#apply(this.events[this.step++]);
    } else if (step > 0) {
      const { round, planet, survivors } = this.wave.rounds[step - 1];
      [this.step, this.round, this.planet] = [step, round, planet];
      this.alive = this.squads.map(({ side, index }) => survivors[side][index]);
    }
  }

  /** @param {number} unit */
  #name(unit) {
    const { side, name, first } = this.squads[this.squadOf[unit]];
    return unit === 0 ? "the planet" : `${this.report.players[side]}'s ${name} ${unit - first + 1}`;
  }

  /** @param {Stored} event */
  #tell([kind, from, to, shield, hull]) {
    const [shooter, target] = [from ? this.#name(from) : "The planet", this.#name(to)];
    const parts = to === 0 ? ["energy", "troops"] : ["shield", "hull"];
    const taken =
      [shield, hull]
        .flatMap((amount, at) => (amount ? [`${figure(amount / this.report.scale)} ${parts[at]}`] : []))
        .join(", ") || "no harm";
    return [
      `${this.roundName} ${hull}`,
      `${shooter} hits ${target}: ${taken}`,
      `${shooter} hits ${target} critically: ${taken}`,
      `${target} dodges ${shooter}`,
      `${target} stops a shot of ${shooter}`,
      `${shooter} hits the wreck of ${target}`,
      `${target} is destroyed`,
      "A building is destroyed",
      "A defence building is destroyed",
      "The planet loses 1 population",
      "The planet is captured",
    ][kind];
  }

  get roundName() {
    return this.report.rules === "ferion" ? "Cycle" : "Round";
  }

  /** What has just happened, the latest last. @param {number} most @returns {string[]} */
  lines(most) {
    const from = Math.max(0, this.step - most);
    const told = (/** @type {Json} */ { round, fire }) =>
      `${this.roundName} ${round}: ${figure(fire.attacker.shots)} shots against ${figure(fire.defender.shots)}`;
    const lines =
      this.events?.slice(from, this.step).map((event) => this.#tell(event)) ??
      this.wave.rounds.slice(from, this.step).map(told);
    if (this.step < this.steps) return lines;
    const { winner } = this.wave;
    return [
      ...lines,
      winner === "draw"
        ? "It is a draw"
        : `${this.report.players[winner]} ${this.planet && winner === "attacker" ? "takes the planet" : "wins"}`,
    ];
  }
}
