// Play, step, speed and a scrubber, for anything that is a row of steps.

import { button, h } from "./dom.js";

/** A tab that was hidden goes on from where it was. */
const LONGEST_TICK_MS = 200;

/**
 * @param {number} last The last step; the first is 0.
 * @param {number} pace Steps a second.
 * @param {(position: number) => void} show Its position has a fraction while it plays.
 */
export function transport(last, pace, show) {
  let position = 0;
  let isPlaying = false;
  let lastTick = 0;
  const scrubber = h("input", {
    type: "range",
    max: last,
    value: 0,
    ariaLabel: "Position",
    oninput: () => stopAt(scrubber.valueAsNumber),
  });
  const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 16].map((speed) =>
    h("option", { value: speed, selected: speed === 1 }, `${speed}×`),
  );
  const speed = h("select", { ariaLabel: "Speed" }, speeds);
  const toggle = button("Play", () => play(!isPlaying), "primary");
  /** @param {string} label @param {number} by */
  const stepper = (label, by) => button(label, () => stopAt(Math.floor(position) + by));
  const element = h("div", "row transport", toggle, stepper("Back", -1), stepper("Step", 1), speed, scrubber);

  /** @param {number} to */
  function go(to) {
    position = Math.max(0, Math.min(last, to));
    scrubber.valueAsNumber = Math.floor(position);
    show(position);
  }

  /** @param {number} to */
  function stopAt(to) {
    play(false);
    go(to);
  }

  /** @param {boolean} on */
  function play(on) {
    if (on && position === last) position = 0;
    if (on && !isPlaying) requestAnimationFrame(tick);
    isPlaying = on;
    lastTick = performance.now();
    toggle.textContent = on ? "Pause" : "Play";
  }

  function tick() {
    if (!isPlaying || !element.isConnected) return;
    const now = performance.now();
    go(position + (Math.min(now - lastTick, LONGEST_TICK_MS) / 1000) * pace * Number(speed.value));
    lastTick = now;
    if (position === last) play(false);
    else requestAnimationFrame(tick);
  }

  // This draws the first frame too, as soon as there is a size to draw it in.
  new ResizeObserver(() => element.isConnected && requestAnimationFrame(() => go(position))).observe(element);
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  return element;
}
