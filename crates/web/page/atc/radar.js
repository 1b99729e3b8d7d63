// A field and its planes, as a radar shows them.

import { penFor, table } from "../ui/dom.js";
import { useWidth } from "../ui/size.js";
import { figure, title } from "../ui/words.js";
import { useLayoutEffect } from "../vendor/preact.js";

/** @import { RadarFrame, RadarMap } from "../../types/questions.js" */

const AIRPORT = "#f2a05c";
const FEET_A_LEVEL = 1000;

export const RADAR_KEY =
  "A green arrow is a plane: “b7” is plane b at 7,000 feet. An orange strip is an airport, a number on the edge is an exit, and “*0” is a beacon.";

/**
 * @param {HTMLCanvasElement} canvas @param {RadarMap} map @param {RadarFrame[]} frames The latest last; those before it leave trails.
 * @param {RadarFrame | undefined} next The frame after those, if there is one.
 * @param {number} share How far the planes are on their way to it.
 * @param {number[][]} route The cells of the way that the coach has in mind for a plane.
 */
export function drawRadar(canvas, map, frames, next, share, route = []) {
  const cell = Math.min(canvas.clientWidth / (map.width + 1), (innerHeight * 0.72) / (map.height + 1));
  const pen = penFor(canvas, cell * (map.height + 1));
  pen.translate((canvas.clientWidth - cell * (map.width - 1)) / 2, cell);
  Object.assign(pen, {
    font: `600 ${Math.max(10, Math.min(14, cell * 0.6))}px ui-monospace, monospace`,
    textAlign: "center",
    textBaseline: "middle",
  });
  /** @param {string} colour @param {number} x @param {number} y @param {number} size */
  const dot = (colour, x, y, size) =>
    Object.assign(pen, { fillStyle: colour }).fillRect(x * cell - size / 2, y * cell - size / 2, size, size);
  /** @param {string} colour @param {string} text @param {number} x @param {number} y */
  const write = (colour, text, x, y) => Object.assign(pen, { fillStyle: colour }).fillText(text, x * cell, y * cell);
  /** @param {string} colour @param {number} x @param {number} y @param {number} heading */
  const arrow = (colour, x, y, heading) => {
    const size = Math.max(5, cell * 0.4);
    pen.save();
    pen.translate(x * cell, y * cell);
    pen.rotate((heading * Math.PI) / 180);
    pen.beginPath();
    for (const [across, along] of [
      [0, -1],
      [0.7, 0.8],
      [0, 0.4],
      [-0.7, 0.8],
    ])
      pen.lineTo(across * size, along * size);
    Object.assign(pen, { fillStyle: colour }).fill();
    pen.restore();
  };

  /** A strip with a chevron for the way that planes land and take off. @param {number} x @param {number} y @param {number} heading */
  const runway = (x, y, heading) => {
    const size = Math.max(6, cell * 0.5);
    pen.save();
    pen.translate(x * cell, y * cell);
    pen.rotate((heading * Math.PI) / 180);
    Object.assign(pen, { strokeStyle: AIRPORT, lineWidth: 1.5 }).strokeRect(-size / 2, -size, size, 2 * size);
    pen.stroke(new Path2D(`M${-size / 3} ${size / 3}L0 ${-size / 3}L${size / 3} ${size / 3}`));
    pen.restore();
  };

  const stride = Math.ceil(8 / cell);
  for (let x = 1; x < map.width - 1; x += stride)
    for (let y = 1; y < map.height - 1; y += stride) dot("#27324d", x, y, 2);
  Object.assign(pen, { strokeStyle: "#2d3c63", lineWidth: 1.5 }).strokeRect(
    0,
    0,
    (map.width - 1) * cell,
    (map.height - 1) * cell,
  );
  pen.beginPath();
  for (const [[x1, y1], [x2, y2]] of map.lines) {
    pen.moveTo(x1 * cell, y1 * cell);
    pen.lineTo(x2 * cell, y2 * cell);
  }
  pen.stroke();
  for (const [number, [x, y]] of map.beacons.entries()) write("#9aa5b4", `*${number}`, x, y);
  for (const [number, { x, y }] of map.exits.entries()) {
    dot("#1c2a4d", x, y, Math.max(14, cell * 0.9));
    write("#9cc2ff", String(number), x, y);
  }
  for (const [number, { x, y, heading }] of map.airports.entries()) {
    runway(x, y, heading);
    // Its name stays on the radar, however near the edge it lies.
    const margin = 34 / cell;
    write(
      AIRPORT,
      `Airport ${number}`,
      Math.min(Math.max(x, margin), map.width - 1 - margin),
      y + Math.max(1.1, 16 / cell),
    );
  }

  for (const [x, y] of route) dot("#f5d76e", x, y, 5);

  const now = frames[frames.length - 1];
  /** @param {RadarFrame | undefined} frame */
  const flying = (frame) => frame?.planes.filter((plane) => plane.is_flying) ?? [];
  for (const plane of flying(now)) {
    /** @param {RadarFrame | undefined} frame */
    const same = (frame) => flying(frame).filter((other) => other.name === plane.name);
    const colour = plane.is_lost ? "#ff6b6b" : "#6fdc8c";
    const goal = same(next)[0] ?? plane;
    for (const old of frames.flatMap(same)) dot(`${colour}66`, old.x, old.y, 4);
    const x = plane.x + (goal.x - plane.x) * share;
    const y = plane.y + (goal.y - plane.y) * share;
    arrow(colour, x, y, (share > 0 ? goal : plane).heading);
    write("#e6e9ee", plane.name + plane.altitude, x, y - Math.max(0.85, 12 / cell));
  }
}

/** @param {RadarFrame} frame */
export function planesTable({ planes }) {
  const rows = planes.map(({ name, destination, altitude, cleared, fuel, is_flying: isFlying }) => {
    const levels = cleared === altitude ? [altitude] : [altitude, cleared];
    const feet = levels.map((level) => figure(level * FEET_A_LEVEL)).join(" → ");
    return [name, title(destination), isFlying ? feet : "On the ground", String(fuel)];
  });
  return table(["Plane", "Destination", "Altitude in feet", "Moves of fuel"], rows, "ll");
}

/** The ref for a canvas that is drawn again whenever its screen is, or its width changes. @param {(canvas: HTMLCanvasElement) => void} draw */
export function useCanvas(draw) {
  const { ref } = /** @type {ReturnType<typeof useWidth<HTMLCanvasElement>>} */ (useWidth());
  useLayoutEffect(() => {
    if (ref.current) draw(ref.current);
  });
  return ref;
}
