// A moment of a battle as a picture.

import { penFor } from "../ui/dom.js";
import { figure } from "../ui/words.js";
import { formationOf } from "./formation.js";
import { COLOURS } from "./shapes.js";
import { CRITICAL, DESTROYED, DODGED, HIT, STOPPED, WASTED } from "./timeline.js";

/** @import { PlanetState, ReportEvent, ReportPlanet } from "../../types/questions.js" */
/** @import { Band, Spot } from "./formation.js" */
/** @import { Field, Squad } from "./timeline.js" */

export const INKS = {
  shield: "#8fe3ff",
  hull: "#6fdc8c",
  critical: "#ffe45c",
  miss: "#9aa5b4",
  blast: "#ffd9a0",
  wreck: "#39425e",
};

const MOST_SHOTS = 70;
const STARS = 110;

/** The share of a shot's way that its streak covers. */
const STREAK = 0.22;

export class Scene {
  /** @param {HTMLCanvasElement} canvas @param {Field} field */
  constructor(canvas, field) {
    const width = canvas.clientWidth;
    this.field = field;
    this.formation = formationOf(field, width, Math.max(260, Math.min(width * 0.36, innerHeight * 0.5)));
    this.pen = penFor(canvas, this.formation.height);
    this.outlines = new Map(field.squads.map((squad) => [squad, new Path2D(squad.emblem.outline)]));
  }

  /** @param {Spot} at @param {number} radius @param {number} share @param {string} colour @param {number} width */
  #ring({ x, y }, radius, share, colour, width) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(x, y, radius, -Math.PI / 2, Math.PI * (2 * Math.min(share, 1) - 0.5));
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** Where a mark stands for several units, those at the front are the ones that go. @param {number} at The squad's index. @param {Band} band */
  #marksLost(at, { marks }) {
    return marks.length - Math.ceil((marks.length * this.field.alive[at]) / this.field.squads[at].squad.count);
  }

  /** @param {Squad} own @param {number} at Its index. @param {Band} band */
  #group(own, at, band) {
    const { pen, field } = this;
    const { side, name, first, squad, emblem } = own;
    const isExact = band.marks.length === squad.count && field.events !== undefined;
    const lost = this.#marksLost(at, band);
    for (const [index, mark] of band.marks.entries()) {
      const hull = isExact ? field.hull[first + index] / squad.full_hull : Number(index >= lost);
      const shield = isExact && hull > 0 ? field.shield[first + index] / (squad.full_shield || 1) : 0;
      pen.save();
      pen.translate(mark.x, mark.y);
      pen.scale((side === "attacker" ? mark.radius : -mark.radius) / 10, mark.radius / 10);
      Object.assign(pen, { fillStyle: hull > 0 ? emblem.colour : INKS.wreck }).fill(
        this.outlines.get(own) ?? new Path2D(),
      );
      pen.restore();
      if (mark.radius < 6) continue;
      if (shield > 0) this.#ring(mark, mark.radius * 1.18, shield, `${INKS.shield}70`, 1);
      if (hull <= 0 || hull >= 1) continue;
      pen.fillStyle = hull > 0.4 ? INKS.hull : "#ff6b6b";
      pen.fillRect(mark.x - mark.radius, mark.y + mark.radius, 2 * mark.radius * hull, 2);
    }
    if (!band.label) return;
    Object.assign(pen, {
      fillStyle: field.alive[at] > 0 ? emblem.colour : INKS.miss,
      textAlign: side === "attacker" ? "right" : "left",
    });
    pen.fillText(`${figure(field.alive[at])} × ${name}`, band.label.x, band.label.y, this.formation.depth + 8);
  }

  /** @param {PlanetState} now @param {ReportPlanet} start */
  #world(now, start) {
    const { pen } = this;
    const { planet } = this.formation;
    const { x, y, radius } = planet;
    const { isCaptured, garrison } = this.field;
    const glow = pen.createRadialGradient(x - radius / 2, y - radius / 2, 0, x, y, radius);
    glow.addColorStop(0, COLOURS[isCaptured ? "attacker" : "defender"][0]);
    glow.addColorStop(1, isCaptured ? "#1c3560" : "#4f2a16");
    pen.beginPath();
    pen.arc(x, y, radius - 4, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: glow }).fill();
    this.#ring(planet, radius, now[garrison] / (start.before[garrison] || 1), INKS.hull, 3);
    this.#ring(planet, radius + 6, now.energy / (start.energy_capacity || 1), INKS.shield, 3);
  }

  /** @param {number} unit @param {boolean} isFalling @returns {Spot} */
  #spotOf(unit, isFalling = false) {
    const at = this.field.squadOf[unit];
    const own = this.field.squads[at];
    const band = unit === 0 ? undefined : this.formation.bands.get(own);
    if (!band) return this.formation.planet;
    const { marks } = band;
    if (marks.length === own.squad.count) return marks[unit - own.first];
    const lost = Math.min(this.#marksLost(at, band), marks.length - 1);
    return marks[isFalling ? Math.max(0, lost - (unit % 3)) : lost + (unit % (marks.length - lost))];
  }

  /** @param {ReportEvent} event @param {number} start @param {number} end The shares of its way between which it is drawn. */
  #shot([kind, from, to], start, end) {
    const { pen, field } = this;
    const source = this.#spotOf(from);
    const target = this.#spotOf(to);
    const x = target.x - (to === 0 ? target.radius : 0);
    const y = target.y - (kind === DODGED ? 1.5 * target.radius : 0);
    const isMiss = kind === DODGED || kind === STOPPED;
    const own = from === 0 ? COLOURS.defender[0] : field.squads[field.squadOf[from]].emblem.colour;
    pen.beginPath();
    for (const share of [start, end]) pen.lineTo(source.x + (x - source.x) * share, source.y + (y - source.y) * share);
    pen.setLineDash(isMiss ? [4, 5] : []);
    Object.assign(pen, {
      strokeStyle: kind === CRITICAL ? INKS.critical : isMiss ? INKS.miss : own,
      lineWidth: kind === CRITICAL ? 3.5 : 1.5,
    }).stroke();
    pen.setLineDash([]);
  }

  /** An even sample of some events, which stays the same as their range moves on. @param {number} from @param {number} to */
  *#sample(from, to) {
    const { events = [] } = this.field;
    const stride = Math.max(1, Math.ceil((to - from) / MOST_SHOTS));
    for (let at = Math.ceil(Math.max(0, from) / stride) * stride; at < Math.min(to, events.length); at += stride) {
      const [kind] = events[at];
      yield { at, event: events[at], isShot: kind >= HIT && kind <= WASTED, isBlast: kind === DESTROYED };
    }
  }

  #ships() {
    const { pen, field } = this;
    const { width, height, bands } = this.formation;
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, { globalAlpha: 1, fillStyle: "#ffffff38", font: "600 12px system-ui, sans-serif" });
    // Irrational steps scatter the stars, and put them in the same places in every frame.
    for (let star = 1; star < STARS; star++)
      pen.fillRect(((star * 0.7549) % 1) * width, ((star * star * 0.5698) % 1) * height, 1.3, 1.3);
    if (field.planet && field.wave.planet) this.#world(field.planet, field.wave.planet);
    for (const [at, squad] of field.squads.entries()) {
      const band = bands.get(squad);
      if (band) this.#group(squad, at, band);
    }
  }

  /** While it plays: shots on their way, and blasts that fade. @param {number} now A step, with its fraction. @param {number} span The events that pass while a shot flies. */
  drawMoving(now, span) {
    this.#ships();
    for (const { at, event, isShot } of this.#sample(now - 1, now - 1 + span)) {
      const share = 1 - (at + 1 - now) / span;
      if (isShot) this.#shot(event, Math.max(0, share - STREAK), share);
    }
    for (const { at, event, isBlast } of this.#sample(now - 1 - span, now - 1)) {
      if (!isBlast) continue;
      const age = (now - 1 - at) / span;
      const spot = this.#spotOf(event[2], true);
      this.pen.globalAlpha = 1 - age;
      this.#ring(spot, spot.radius * (0.6 + 1.8 * age), 1, INKS.blast, 3);
    }
  }

  /** While it stands: the paths of the shots since a step. @param {number} since */
  drawStill(since) {
    const { pen, field } = this;
    this.#ships();
    pen.globalAlpha = Math.max(0.22, 1 / Math.sqrt(field.step - since || 1));
    for (const { event, isShot } of this.#sample(since, field.step)) if (isShot) this.#shot(event, 0, 1);
  }
}
