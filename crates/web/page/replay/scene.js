// A moment of a battle as a picture. Where there are many units, each mark stands for several.

import { penFor } from "../dom.js";
import { CRITICAL, DESTROYED, DODGED, HIT, SIDES, WASTED } from "./timeline.js";

/** @import { PlanetState, ReportEvent, ReportPlanet, Side } from "../../types/questions.js" */
/** @import { Field } from "./timeline.js" */
/** @typedef {{x: number, y: number, radius: number, squad: number, from: number, to: number}} Mark Its units are `from` up to `to` of its squad. */

const MOST_MARKS = 320;
const MOST_SHOTS = 90;
const MOST_SAMPLED = 200;
const STARS = 90;
const TINTS = [
  ["#6ea8ff", "#b99cff", "#7fe0d0", "#cfe0ff"],
  ["#f2a05c", "#ff7f8f", "#e8d06a", "#d9b9a0"],
];
export const LEGEND =
  "A ship fades as it loses hull, and the ring around it is its shield. Thick yellow shots are critical hits, and dashed ones are dodged or stopped.";

export class Scene {
  /** For each squad, its marks and the units that each stands for. @type {{marks: Mark[], each: number}[]} */
  #layout = [];

  /** @param {HTMLCanvasElement} canvas @param {Field} field */
  constructor(canvas, field) {
    this.field = field;
    this.width = canvas.clientWidth;
    this.height = Math.max(240, Math.min(this.width * 0.38, innerHeight * 0.5));
    this.pen = penFor(canvas, this.height);
    const radius = Math.min(this.width * 0.075, this.height * 0.25);
    this.planet = { x: this.width - radius - 14, y: this.height / 2, radius };
    const room = this.width - (field.planet ? 2 * radius + 22 : 0);
    this.#place("attacker", room * 0.04, room * 0.36);
    this.#place("defender", room * 0.6, room * 0.36);
  }

  /** The first group is at the front. @param {Side} side @param {number} left @param {number} width */
  #place(side, left, width) {
    const squads = [...this.field.squads.entries()].filter(([, squad]) => squad.side === side);
    const each = Math.ceil(squads.reduce((sum, [, { squad }]) => sum + squad.count, 0) / MOST_MARKS) || 1;
    const count = squads.reduce((sum, [, { squad }]) => sum + Math.ceil(squad.count / each), 0);
    const height = this.height - 24;
    const rows = Math.min(count, Math.ceil(Math.sqrt((count * height) / width) * 1.15)) || 1;
    const columns = Math.ceil(count / rows);
    const cell = Math.min(height / rows, width / columns, 54);
    let slot = 0;
    for (const [at, { squad }] of squads) {
      const marks = [];
      for (let from = 0; from < squad.count; from += each, slot++) {
        const depth = (width - columns * cell) / 2 + (Math.floor(slot / rows) + 0.5) * cell;
        const x = side === "attacker" ? left + width - depth : left + depth;
        const y = this.height / 2 + ((slot % rows) - (rows - 1) / 2) * cell;
        marks.push({ x, y, radius: cell * 0.34, squad: at, from, to: Math.min(from + each, squad.count) });
      }
      this.#layout[at] = { marks, each };
    }
  }

  /** The shares that are left of a mark's hull and shield. @param {Mark} mark */
  #state({ squad: at, from, to }) {
    const { first, squad } = this.field.squads[at];
    if (!this.field.events) return [Math.max(0, Math.min(1, (this.field.alive[at] - from) / (to - from))), 0];
    // A sample of a large mark's units looks the same, and keeps each frame quick.
    let hull = 0;
    let shield = 0;
    let seen = 0;
    for (let unit = first + from; unit < first + to; unit += Math.ceil((to - from) / MOST_SAMPLED), seen++) {
      hull += this.field.hull[unit];
      shield += this.field.shield[unit];
    }
    return [hull / seen / squad.full_hull, shield / seen / (squad.full_shield || 1)];
  }

  /** @param {{x: number, y: number}} at @param {number} radius @param {number} share @param {string} colour @param {number} width */
  #ring({ x, y }, radius, share, colour, width) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(x, y, radius, -Math.PI / 2, Math.PI * (2 * Math.min(share, 1) - 0.5));
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** @param {Mark} mark */
  #ship(mark) {
    const { pen } = this;
    const { x, y, radius } = mark;
    const { side, index } = this.field.squads[mark.squad];
    const [hull, shield] = this.#state(mark);
    const nose = side === "attacker" ? radius : -radius;
    pen.beginPath();
    for (const [along, across] of [
      [1, 0],
      [-0.75, 0.7],
      [-0.4, 0],
      [-0.75, -0.7],
    ])
      pen.lineTo(x + along * nose, y + across * radius);
    pen.globalAlpha = hull > 0 ? 0.35 + 0.65 * hull : 1;
    Object.assign(pen, { fillStyle: hull > 0 ? TINTS[SIDES.indexOf(side)][index % 4] : "#1b2238" }).fill();
    pen.globalAlpha = 0.55;
    if (shield > 0) this.#ring(mark, radius * 1.25, shield, "#8fe3ff", 1);
    pen.globalAlpha = 1;
    if (hull > 0 && hull < 1 && radius > 6)
      Object.assign(pen, { fillStyle: hull > 0.4 ? "#6fdc8c" : "#ff6b6b" }).fillRect(
        x - radius,
        y + radius,
        2 * radius * hull,
        2,
      );
  }

  /** @param {PlanetState} now @param {ReportPlanet} start */
  #world(now, start) {
    const { pen } = this;
    const { x, y, radius } = this.planet;
    const { isCaptured, garrison } = this.field;
    const glow = pen.createRadialGradient(x - radius / 2, y - radius / 2, 0, x, y, radius);
    glow.addColorStop(0, TINTS[isCaptured ? 0 : 1][0]);
    glow.addColorStop(1, isCaptured ? "#1c3560" : "#4f2a16");
    pen.beginPath();
    pen.arc(x, y, radius - 4, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: glow }).fill();
    this.#ring(this.planet, radius, now[garrison] / (start.before[garrison] || 1), "#6fdc8c", 3);
    this.#ring(this.planet, radius + 6, now.energy / (start.energy_capacity || 1), "#8fe3ff", 3);
  }

  /** @param {number} unit */
  #markOf(unit) {
    const at = this.field.squadOf[unit];
    return unit === 0
      ? this.planet
      : this.#layout[at].marks[Math.floor((unit - this.field.squads[at].first) / this.#layout[at].each)];
  }

  /** @param {ReportEvent} event @param {number} age From 0 to 1. */
  #event([kind, from, to], age) {
    if (kind < HIT || kind > DESTROYED) return;
    const { pen } = this;
    const target = this.#markOf(to);
    const source = this.#markOf(from);
    pen.globalAlpha = 1 - age;
    if (kind === DESTROYED) return this.#ring(target, target.radius * (0.8 + 2 * age), 1, "#fff1c2", 3);
    const isMiss = kind > CRITICAL && kind < WASTED;
    pen.beginPath();
    pen.setLineDash(isMiss ? [4, 5] : []);
    pen.moveTo(source.x, source.y);
    pen.lineTo(target.x - (to === 0 ? target.radius : 0), target.y - (kind === DODGED ? 1.5 * target.radius : 0));
    const tint = TINTS[from && this.field.squads[this.field.squadOf[from]].side === "attacker" ? 0 : 1][0];
    Object.assign(pen, {
      strokeStyle: kind === CRITICAL ? "#ffe45c" : isMiss ? "#9aa5b4" : tint,
      lineWidth: kind === CRITICAL ? 3.5 : 1.2,
    }).stroke();
    pen.setLineDash([]);
  }

  /** @param {number} trail How many of the latest events still show. */
  draw(trail) {
    const { pen, field, width, height } = this;
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = "#ffffff38";
    // Irrational steps scatter the stars, and put them in the same places in every frame.
    for (let star = 1; star < STARS; star++)
      pen.fillRect(((star * 0.7549) % 1) * width, ((star * star * 0.5698) % 1) * height, 1.3, 1.3);
    if (field.planet && field.wave.planet) this.#world(field.planet, field.wave.planet);
    for (const mark of this.#layout.flatMap(({ marks }) => marks)) this.#ship(mark);
    const stride = Math.ceil(trail / MOST_SHOTS);
    for (
      let at = Math.ceil(Math.max(0, field.step - trail) / stride) * stride;
      field.events && at < field.step;
      at += stride
    ) {
      this.#event(field.events[at], (field.step - 1 - at) / trail);
    }
    pen.globalAlpha = 1;
  }
}
