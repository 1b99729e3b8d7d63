// A game or a lesson as it is played: the radar, the prompt, the coach and the clock.

import { question, useAnswer } from "../model/answers.js";
import { Foldout } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { sentences } from "../ui/form.js";
import { counted, figure } from "../ui/words.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { Pad } from "./pad.js";
import { drawRadar, planesTable, RADAR_KEY, useCanvas } from "./radar.js";

/** @import { AtcPlayedAnswer as Played } from "../../types/questions.js" */
/** @import { Request } from "../api.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Child } from "../ui/dom.js" */
/**
 * @typedef {object} Tower
 * @property {Request<"atc/play">} request All but its keys.
 * @property {Entry} keys
 * @property {Played} played
 * @property {"scored" | "practice" | "lesson"} kind
 * @property {Child} [children] What stands above the planes.
 */

/** The keys that the engine takes as characters of their own. */
const [ENTER, TICK, ERASE, KILL] = ["\n", "\t", "\x7f", "\x15"];

const KEYS =
  "Type a plane's letter, an order and Enter: ba9 climbs to 9,000 feet, btte2 turns towards exit 2, and bc circles. bt and a key around s turns that way. ? shows what can come next, and Enter alone runs an update.";

/** @param {KeyboardEvent} event */
function characterOf({ key, ctrlKey, metaKey, altKey }) {
  // AltGr comes as Ctrl with Alt, and types a character of its own.
  if (metaKey || (ctrlKey && !altKey)) return key === "u" ? KILL : undefined;
  return { Enter: ENTER, Backspace: ERASE }[key] ?? (/^[!-~]$/.test(key) ? key : undefined);
}

/** Whether some keys have the timer's update, or Enter on an empty line. @param {string} keys */
function hasUpdate(keys) {
  const lines = keys.split(ENTER).slice(0, -1);
  return keys.includes(TICK) || lines.some((line) => line === "" || line.endsWith(KILL));
}

/** @param {Played | undefined} coached @param {(keys: string) => void} order */
function adviceView(coached, order) {
  const [first] = coached?.advice ?? [];
  if (!coached) return h("p", "faint", "The coach is looking.");
  if (coached.hint || !first) return h("p", {}, coached.hint);
  return h(
    "div",
    "row spread",
    h("p", {}, "Type ", h("b", {}, first.keys), ` (${first.words}). ${first.reason}`),
    button("Give this order", () => order(first.keys)),
  );
}

/** @param {Tower} props */
export function Tower({ request, keys, played, kind, children }) {
  const { frame, map, verdict } = played;
  const typed = String(keys.value ?? "");
  const desk = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A practice game that is come back to waits for its player.
  const [isPaused, setPaused] = useState(kind === "practice" && Boolean(typed || request.start));
  // Keys can be ahead of the radar, so it is they that tell when the coach was asked, and whether an update has come since.
  const [askedAt, setAskedAt] = useState(/** @type {number | undefined} */ (undefined));
  const isAskedNow = () => askedAt !== undefined && !hasUpdate(String(keys.value ?? "").slice(askedAt));
  const isAsked = isAskedNow() && !verdict;
  const askCoach = () => setAskedAt(String(keys.value ?? "").length);
  const entered = typed.slice(0, Math.max(typed.lastIndexOf(ENTER), typed.lastIndexOf(TICK)) + 1);
  const coach = useAnswer(isAsked ? question("atc/play", { ...request, keys: entered, coach: true }) : undefined);
  const advice = coach.answer?.hint ? undefined : coach.answer?.advice[0];

  /** @param {string} more */
  const type = (more) => keys.amend(String(keys.value ?? "") + more);
  /** @param {string} command */
  const order = (command) => type(KILL + command + ENTER);
  const isWaiting =
    kind === "lesson" || isPaused || Boolean(verdict) || (isAsked && (coach.isWorking || Boolean(advice)));
  useEffect(() => {
    const timer = isWaiting ? 0 : setTimeout(type, 1000 * map.update, TICK);
    return () => clearTimeout(timer);
  }, [isWaiting, frame.clock]);
  useEffect(() => desk.current?.focus({ preventScroll: true }), []);
  const canvas = useCanvas((it) => drawRadar(it, map, [frame], undefined, 0, advice?.route));

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const character = characterOf(event);
    // Enter, space and Tab keep their meaning on the buttons around the radar.
    const isOnDesk = event.target === desk.current;
    if (verdict || (!isOnDesk && character === ENTER && !played.is_typing)) return;
    if (character) {
      type(character);
      desk.current?.focus({ preventScroll: true });
    } else if (isOnDesk && event.key === " " && kind === "practice") setPaused(!isPaused);
    else if (isOnDesk && event.key === "Tab" && !event.shiftKey && kind !== "scored" && !isAskedNow()) askCoach();
    else return;
    event.preventDefault();
  }
  const controls = !verdict && [
    button("Next update", () => type(KILL + ENTER), "primary"),
    kind !== "scored" && button(kind === "lesson" ? "Hint (Tab)" : "Coach (Tab)", askCoach),
    kind === "practice" && button(isPaused ? "Go on" : "Pause", () => setPaused(!isPaused)),
  ];
  const isTouched = matchMedia("(pointer: coarse), (max-width: 44rem)").matches;
  return h(
    "div",
    { className: "columns tower", onKeyDown },
    h(
      "div",
      { className: "card desk", ref: desk, tabIndex: 0, role: "application", "aria-label": "The radar and the prompt" },
      h("canvas", { role: "img", "aria-label": "The radar", ref: canvas }),
      h("div", "prompt", played.echo),
      h(
        "div",
        { className: "stack said", "aria-live": "polite" },
        verdict && h("p", played.is_passed ? "passed" : "doubt", sentences({ message: verdict })),
        !verdict && played.refusal && h("p", "doubt", played.refusal),
        isAsked && h("div", "coach", adviceView(coach.answer, order)),
        played.alerts.length > 0 && h("p", "alerts", `${played.alerts.join("; ")}.`),
      ),
      h("div", "row", controls),
      !verdict && h(Foldout, { summary: "Give orders by taps", isWanted: isTouched }, h(Pad, { played, order })),
    ),
    h(
      "section",
      "card",
      children,
      h("h2", "clock", `Update ${figure(frame.clock)}, with ${counted(frame.safe, "plane")} safe`),
      planesTable(frame),
      h("p", "faint", KEYS),
      h("p", "faint", RADAR_KEY),
    ),
  );
}
