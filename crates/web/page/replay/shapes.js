// An outline and a colour for each group, so that its ships can be told from the others and found in the key.

import { h } from "../ui/dom.js";

/** @import { Side } from "../../types/questions.js" */
/** @typedef {{outline: string, colour: string}} Emblem The outline faces right, and reaches from -10 to 10. */

const OUTLINES = {
  dart: "M10 0L-8 7L-4 0L-8 -7z",
  wings: "M9 0L2 2.5L5 8L-8 9L-4 2.5L-9 0L-4 -2.5L-8 -9L5 -8L2 -2.5z",
  blade: "M10 0L1 4H-6L-10 7V-7L-6 -4H1z",
  hammer: "M10 -7V7H5L3 3H-5L-7 6H-10V-6H-7L-5 -3H3L5 -7z",
  fork: "M10 -6L0 -2V2L10 6L-3 8L-10 3V-3L-3 -8z",
  delta: "M7 0L-6 10L-9 6L-5 0L-9 -6L-6 -10z",
  kite: "M10 0L-2 7L-10 0L-2 -7z",
  crate: "M10 0L7 5H-10V-5H7zM-7 -2V2H-3V-2zM0 -2V2H4V-2z",
  sphere: "M9 0A9 9 0 1 1 -9 0A9 9 0 1 1 9 0M6 -3A2.5 2.5 0 1 0 1 -3A2.5 2.5 0 1 0 6 -3",
  panels: "M-2 -2H2V2H-2zM-4 -10H4V-4H-4zM-4 4H4V10H-4z",
  launcher: "M-8 8V3H8V8zM-6 1L6 -8L8 -5L-1 2z",
  turret: "M-8 8V3A6 6 0 0 1 3 -1.5H10V1.5H4V3H6V8z",
  cannon: "M-9 9L-6 3H2L5 9zM-8 -5H0V-6H10V-3.5H0V-1.5H10V1H-8z",
  dome: "M-10 6A10 11 0 0 1 10 6z",
};

/** For a game whose players name their own ships, in the order of a side's groups. @type {(keyof OUTLINES)[]} */
const IN_TURN = ["dart", "hammer", "wings", "blade", "fork", "delta", "kite"];

/** OGame's units, by the first word that their name has. @type {[RegExp, keyof OUTLINES][]} */
const BY_NAME = [
  [/cargo|recycler|colony/, "crate"],
  [/light.fighter|probe/, "dart"],
  [/heavy.fighter/, "wings"],
  [/battlecruiser|reaper/, "fork"],
  [/cruiser/, "blade"],
  [/battleship|destroyer/, "hammer"],
  [/bomber/, "delta"],
  [/pathfinder/, "kite"],
  [/death.?star/, "sphere"],
  [/satellite|crawler/, "panels"],
  [/launcher/, "launcher"],
  [/laser/, "turret"],
  [/cannon|turret/, "cannon"],
  [/dome/, "dome"],
];

/** The attacker's are cool, and the defender's warm. */
export const COLOURS = {
  attacker: ["#6ea8ff", "#7fe0d0", "#b99cff", "#d7e6ff", "#58c878"],
  defender: ["#f2a05c", "#ff7f8f", "#e8d06a", "#e6c7b0", "#e07ad6"],
};

/** @param {string} rules @param {Side} side @param {number} index @param {string} name @returns {Emblem} */
export function emblemOf(rules, side, index, name) {
  const named = rules === "ogame" ? BY_NAME.find(([word]) => word.test(name.toLowerCase()))?.[1] : undefined;
  return {
    outline: OUTLINES[named ?? IN_TURN[index % IN_TURN.length]],
    colour: COLOURS[side][index % COLOURS[side].length],
  };
}

/** @param {Emblem} emblem @param {Side} side */
export function icon({ outline, colour }, side) {
  const path = h("path", { d: outline, fill: colour, transform: side === "defender" ? "scale(-1 1)" : undefined });
  return h("svg", { className: "icon", viewBox: "-13 -13 26 26", "aria-hidden": true }, path);
}
