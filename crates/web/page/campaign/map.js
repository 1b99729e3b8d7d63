// The coordinates as a grid, with the planets, the fleets and their orders on it.

import { h } from "../ui/dom.js";
import { useWidth } from "../ui/size.js";
import { useId } from "../vendor/preact.js";

/** @typedef {{name: string, at: number[], player: number}} Piece `player` is its owner's place among the players. */
/** @typedef {{from: number[], to: number[], player: number, day: number, attacks: boolean}} Leg */
/** @typedef {{planets: Piece[], fleets: Piece[], legs: Leg[], players: string[]}} Chart */

const COLOURS = ["#6ea8ff", "#f2a05c", "#6fdc8c", "#ff7f9f", "#b99cff", "#e8d06a", "#7fe0d0", "#d9b9a0"];
const NOBODYS = "#9aa5b4";

/** A step takes a day however far it goes. So an axis that is longer than this has only the coordinates that are used. */
const LONGEST_WHOLE_AXIS = 12;
const SHORTEST_AXIS = 5;

/** In pixels. */
const NARROWEST_CELL = 46;
const CELL_HEIGHT = 72;
const EDGE = 26;
const LETTER = 6.4;

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} player */
function colourOf(player) {
  return player < 0 ? NOBODYS : COLOURS[player % COLOURS.length];
}

/** @param {number[]} used */
function axisFor(used) {
  const least = Math.min(...used);
  const first = least > 0 && least < SHORTEST_AXIS ? 1 : least - 1;
  const length = Math.max(SHORTEST_AXIS, Math.max(...used) + 2 - first);
  if (length <= LONGEST_WHOLE_AXIS) return Array.from({ length }, (_, step) => first + step);
  return [...new Set(used)].sort((a, b) => a - b);
}

/** @param {{chart: Chart, chosen?: number[], onChoose?: (at: number[]) => void}} props */
export function CampaignMap({ chart: { planets, fleets, legs, players }, chosen, onChoose }) {
  const id = useId();
  const { ref, width: room } = /** @type {ReturnType<typeof useWidth<HTMLDivElement>>} */ (useWidth());
  const places = [...planets, ...fleets].map(({ at }) => at).concat(legs.map(({ to }) => to));
  const axes = [0, 1].map((axis) => {
    const own = axisFor(places.length > 0 ? places.map((at) => at[axis]) : [1]);
    return chosen && !own.includes(chosen[axis]) ? [...own, chosen[axis]].sort((a, b) => a - b) : own;
  });
  const cell = [Math.max(NARROWEST_CELL, Math.floor((room - EDGE - 2) / axes[0].length)), CELL_HEIGHT];
  const [width, height] = axes.map((axis, at) => EDGE + axis.length * cell[at]);
  /** @param {number[]} at */
  const centre = (at) => axes.map((axis, index) => EDGE + (axis.indexOf(at[index]) + 0.5) * cell[index]);
  /** Those that share a cell stand side by side. @param {Piece[]} pieces @param {Piece} piece @param {number} gap */
  function spot(pieces, piece, gap) {
    const together = pieces.filter(({ at }) => at[0] === piece.at[0] && at[1] === piece.at[1]);
    const [x, y] = centre(piece.at);
    const step = Math.min(gap, cell[0] / together.length);
    return { x: x + (together.indexOf(piece) - (together.length - 1) / 2) * step, y, isFirst: together[0] === piece };
  }

  const grid = axes.flatMap((axis, index) =>
    axis.flatMap((value, step) => {
      const along = EDGE + step * cell[index];
      const label = index ? { x: EDGE / 2, y: along + cell[1] / 2 + 4 } : { x: along + cell[0] / 2, y: EDGE - 8 };
      const d = index ? `M${EDGE} ${along}H${width}` : `M${along} ${EDGE}V${height}`;
      return [h("path", { d, className: "grid" }), h("text", { ...label, className: "axis" }, value)];
    }),
  );
  const arrows = legs.map((leg) => {
    const [[x1, y1], [x2, y2]] = [centre(leg.from), centre(leg.to)];
    const length = Math.hypot(x2 - x1, y2 - y1);
    if (length === 0) return false;
    // Attacks bend one way and moves the other, so that two orders along one path both show.
    const bend = leg.attacks ? -16 : 16;
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const across = [(y1 - y2) / length, (x2 - x1) / length];
    const label = { x: (x1 + x2) / 2 + across[0] * bend * 1.3, y: (y1 + y2) / 2 + across[1] * bend * 1.3 + 4 };
    const end = length - 20;
    return h(
      "g",
      { style: { color: colourOf(leg.player) } },
      h(
        "g",
        { transform: `translate(${x1} ${y1}) rotate(${angle})`, className: leg.attacks ? "leg" : "leg move" },
        h("path", { d: `M18 ${bend / 4}Q${length / 2} ${bend} ${end} ${bend / 4}` }),
        h("path", { d: `M${end + 3} ${bend / 4}l-9 -4.5v9z`, className: "head" }),
      ),
      h("text", { ...label, className: "day" }, `day ${leg.day}`),
    );
  });
  const worlds = planets.map((planet) => {
    const { x, y, isFirst } = spot(planets, planet, 26);
    const letters = Math.floor((1.25 * cell[0]) / LETTER);
    const name = planet.name.length > letters ? `${planet.name.slice(0, letters - 1)}…` : planet.name;
    return h(
      "g",
      { className: "planet" },
      h("title", {}, `${planet.name}, at ${planet.at.join(":")}`),
      h("circle", { cx: x, cy: y, r: 11, fill: colourOf(planet.player) }),
      isFirst && h("text", { x: centre(planet.at)[0], y: y + 27 }, name),
    );
  });
  const ships = fleets.map((fleet) => {
    const { x, y } = spot(fleets, fleet, 15);
    return h(
      "path",
      { className: "fleet", d: `M${x} ${y - 29}l6 13l-6 -3l-6 3z`, fill: colourOf(fleet.player) },
      h("title", {}, fleet.name),
    );
  });
  const [x, y] = chosen ? centre(chosen) : [];
  const cursor =
    chosen &&
    h("rect", { className: "cursor", x: x - cell[0] / 2, y: y - cell[1] / 2, width: cell[0], height: cell[1], rx: 6 });

  /** A planet's third coordinate comes with its cell. @param {number[]} steps Along each axis. */
  function choose(steps) {
    const at = axes.map((axis, index) => axis[Math.max(0, Math.min(axis.length - 1, steps[index]))]);
    onChoose?.(places.find((it) => it[0] === at[0] && it[1] === at[1]) ?? at);
  }
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onClick({ clientX, clientY, currentTarget }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    choose([clientX - left, clientY - top].map((offset, index) => Math.floor((offset - EDGE) / cell[index])));
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    /** @type {number[] | undefined} */
    const step = Reflect.get(ARROW_KEYS, event.key);
    if (!step || !onChoose || event.altKey) return;
    event.preventDefault();
    choose(axes.map((axis, index) => (chosen ? axis.indexOf(chosen[index]) + step[index] : 0)));
  }

  const key = players.map((name, player) => h("span", {}, h("i", { style: { background: colourOf(player) } }), name));
  const symbols = `A disc is a planet, and an arrowhead a fleet.${legs.length > 0 ? " A solid line is an attack, and a dashed one a move." : ""}`;
  return [
    h(
      "div",
      {
        className: "star-map",
        ref,
        tabIndex: 0,
        role: onChoose ? "application" : "group",
        "aria-label": "The map",
        "aria-describedby": id,
        onKeyDown,
      },
      h("svg", { width, height, onClick }, grid, cursor, arrows, worlds, ships),
    ),
    h("div", "row key", key),
    h("p", { className: "faint", id }, symbols, onChoose && " Choose a place with a click or the arrow keys."),
  ];
}
