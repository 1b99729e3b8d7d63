// Orders by taps, for a screen with no keyboard. Each button types a whole command.

import { choices } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { useState } from "../vendor/preact.js";

/** @import { AtcPlayedAnswer as Played } from "../../types/questions.js" */

/** Clockwise from north, and then their places in a square of nine. */
const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
const NAMES = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
const SQUARE = [7, 0, 1, 6, undefined, 2, 5, 4, 3];

/** Commands reach only the places with one digit. */
const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {{played: Played, order: (keys: string) => void}} props */
export function Pad({ played: { frame, map, directions }, order }) {
  const [chosen, choose] = useState("");
  const [delay, setDelay] = useState("");
  const plane = frame.planes.find(({ name }) => name === chosen) ?? frame.planes[0];
  if (!plane) return h("p", "faint", "There is no plane yet.");
  /** @param {string} label @param {string} keys @param {string} [spoken] */
  const key = (label, keys, spoken) =>
    h("button", { type: "button", "aria-label": spoken, onClick: () => order(plane.name + keys) }, label);
  /** @param {string} label @param {string} keys @param {string} [spoken] */
  function turn(label, keys, spoken) {
    const onClick = () => {
      order(plane.name + keys + delay);
      setDelay("");
    };
    return h("button", { type: "button", "aria-label": spoken, onClick }, label);
  }
  const beacons = DIGITS.slice(0, map.beacons.length);
  const [kind, number] = plane.destination.split(" ");
  /** @type {[string, string][]} */
  const delays = beacons.map((beacon) => [`@b${beacon}`, `At *${beacon}`]);
  return h(
    "div",
    { className: "stack pad", role: "group", "aria-label": "Orders by taps" },
    choices(
      "The plane to order",
      frame.planes.map(({ name }) => [name, name]),
      plane.name,
      choose,
    ),
    h("span", "faint", "Altitude, in thousands of feet"),
    h(
      "div",
      "altitudes",
      DIGITS.map((level) => key(String(level), `a${level}`, `Altitude ${level}`)),
    ),
    h(
      "div",
      "turns",
      h(
        "div",
        "compass",
        SQUARE.map((way) =>
          way === undefined ? turn("↻", "c", "Circle") : turn(ARROWS[way], `t${directions[way]}`, `Turn ${NAMES[way]}`),
        ),
      ),
      h(
        "div",
        "row",
        turn(`Towards ${plane.destination}`, `tt${kind[0]}${number}`),
        beacons.map((beacon) => turn(`Towards *${beacon}`, `ttb${beacon}`)),
      ),
    ),
    delays.length > 0 && choices("When to turn", [["", "Turn now"], ...delays], delay, setDelay),
  );
}
