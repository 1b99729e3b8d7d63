// Where each ship stands: a band for each group, with its front towards the enemy.

import { SIDES } from "./timeline.js";

/** @import { Field, Squad } from "./timeline.js" */
/** @typedef {{x: number, y: number, radius: number}} Spot */
/** @typedef {{marks: Spot[], label?: {x: number, y: number}}} Band Where there are more units than marks, each stands for several. */

/** In pixels. */
const LABEL = 17;
const PADDING = 12;
const BAND = { least: 46, most: 150 };
const CELL = { least: 11, ofSmallest: 20, ofLargest: 52 };

/** A side with more groups than this has no room for their names. */
const MOST_LABELLED = 16;

/** Few units each get a mark, and a group of ten times as many gets about twice as many marks. @param {number} count */
function marksFor(count) {
  return Math.min(count, Math.ceil(14 * count ** 0.3));
}

/** @param {Field} field @param {number} width @param {number} usualHeight */
export function formationOf(field, width, usualHeight) {
  const sides = SIDES.map((side) => field.squads.filter((it) => it.side === side && it.squad.count > 0));
  const most = Math.min(MOST_LABELLED, Math.max(...sides.map((squads) => squads.length), 1));
  const height = Math.round(Math.max(usualHeight, most * BAND.least + 2 * PADDING));
  const radius = Math.min(width * 0.07, height * 0.22);
  const planet = { x: width - radius - PADDING - 6, y: height / 2, radius };
  const room = width - (field.wave.planet ? 2 * radius + 2 * PADDING : 0);
  const depth = room * 0.39;
  const hulls = sides.flat().map(({ squad }) => Math.log(squad.full_hull + 1));
  const [lightest, heaviest] = [Math.min(...hulls), Math.max(...hulls)];

  /** @param {Squad} squad @param {number} top @param {number} tall @param {boolean} hasLabel @returns {Band} */
  function band({ side, squad }, top, tall, hasLabel) {
    const high = tall - (hasLabel ? LABEL : 0);
    const weight = heaviest > lightest ? (Math.log(squad.full_hull + 1) - lightest) / (heaviest - lightest) : 0.6;
    const wanted = marksFor(squad.count);
    let cell = Math.min(high, CELL.ofSmallest + weight * (CELL.ofLargest - CELL.ofSmallest));
    const places = () => Math.floor(high / cell) * Math.floor(depth / cell);
    while (places() < wanted && cell > CELL.least) cell -= 0.5;
    const count = Math.max(1, Math.min(wanted, places()));
    const rows = Math.max(1, Math.min(Math.floor(high / cell), Math.ceil(Math.sqrt(count))));
    const away = side === "attacker" ? -1 : 1;
    const front = room / 2 + away * (room / 2 - depth - PADDING);
    const first = top + tall - high + (high - rows * cell) / 2;
    const marks = Array.from({ length: count }, (_, at) => ({
      x: front + away * (Math.floor(at / rows) + 0.5) * cell,
      y: first + ((at % rows) + 0.5) * cell,
      radius: cell * 0.41,
    }));
    return { marks, label: hasLabel ? { x: front, y: first - 4 } : undefined };
  }

  /** @type {Map<Squad, Band>} */
  const bands = new Map();
  for (const squads of sides) {
    const tall = Math.min(BAND.most, (height - 2 * PADDING) / squads.length);
    const top = (height - tall * squads.length) / 2;
    for (const [at, squad] of squads.entries())
      bands.set(squad, band(squad, top + at * tall, tall, squads.length <= MOST_LABELLED));
  }
  return { width, height, depth, planet, bands };
}
