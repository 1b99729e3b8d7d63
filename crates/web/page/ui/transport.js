// Play, step, speed and a scrubber, for anything that is a row of steps.

import { useEffect, useState } from "../vendor/preact.js";
import { button, h } from "./dom.js";

/** A tab that was hidden goes on from where it was. */
const LONGEST_TICK_MS = 200;

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/**
 * A position from 0 to `last`, which has a fraction while it plays.
 * @param {number} last @param {number} pace Steps a second. @param {boolean} isHeld It waits for something to show.
 * @param {number} first Where it starts.
 */
export function usePlayback(last, pace, isHeld = false, first = 0) {
  const [position, setPosition] = useState(first);
  const [isWanted, setWanted] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [speed, setSpeed] = useState(1);
  const isPlaying = isWanted && position < last;

  useEffect(() => {
    if (!isPlaying || isHeld) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function tick() {
      const seconds = Math.min(performance.now() - before, LONGEST_TICK_MS) / 1000;
      before = performance.now();
      setPosition((it) => Math.min(last, it + seconds * pace * speed));
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, isHeld, speed]);

  return {
    last,
    position,
    isPlaying,
    speed,
    setSpeed,
    toggle() {
      if (position === last) setPosition(0);
      setWanted(!isPlaying);
    },
    /** @param {number} to */
    stopAt(to) {
      setWanted(false);
      setPosition(Math.max(0, Math.min(last, to)));
    },
  };
}

/** @param {ReturnType<typeof usePlayback>} playback @param {string} step What one is called. @param {string} moment Where it is, in words. */
export function transport({ last, position, isPlaying, speed, setSpeed, toggle, stopAt }, step, moment) {
  /** @type {Record<string, number>} */
  const targets = { ArrowLeft: Math.ceil(position) - 1, ArrowRight: Math.floor(position) + 1, Home: 0, End: last };
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!(event.key in targets) || event.altKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    stopAt(targets[event.key]);
  }
  const speeds = SPEEDS.map((value) => h("option", { value }, `${value}×`));
  return h(
    "div",
    { className: "row transport", onKeyDown },
    button(isPlaying ? "Pause" : "Play", toggle, "primary"),
    button(["Previous", h("span", "if-wide", ` ${step}`)], () => stopAt(targets.ArrowLeft)),
    button(["Next", h("span", "if-wide", ` ${step}`)], () => stopAt(targets.ArrowRight)),
    h(
      "select",
      { "aria-label": "Speed", value: speed, onChange: (it) => setSpeed(Number(it.currentTarget.value)) },
      speeds,
    ),
    h("input", {
      type: "range",
      max: last,
      value: Math.floor(position),
      "aria-label": "Position",
      "aria-valuetext": moment,
      onInput: (it) => stopAt(it.currentTarget.valueAsNumber),
    }),
  );
}
