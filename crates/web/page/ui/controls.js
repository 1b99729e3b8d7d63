// The controls that are no field.

import { useEffect, useRef, useState } from "../vendor/preact.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** A file goes to the screen that it is for, whichever button opened it. @param {string} label */
export function fileButton(label, className = "") {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onChange = ({ currentTarget: input }) => {
    const [detail] = input.files ?? [];
    input.value = "";
    if (detail) dispatchEvent(new CustomEvent("openfile", { detail }));
  };
  return h("label", `button ${className}`, label, h("input", { type: "file", onChange }));
}

/**
 * Buttons of which one is down.
 * @param {string} label @param {[string, string][]} options @param {string} chosen @param {(key: string) => unknown} onChoose
 */
export function choices(label, options, chosen, onChoose) {
  const buttons = options.map(([key, name]) =>
    h("button", { type: "button", "aria-pressed": key === chosen, onClick: () => onChoose(key) }, name),
  );
  return h("div", { className: "choices", role: "group", "aria-label": label }, buttons);
}

/**
 * A part that opens when its summary is pressed, or when it comes to have something that `isWanted`.
 * Children that are a function are drawn only while it is open.
 * @param {{summary: Child, isWanted?: boolean, onOpen?: () => void, className?: string, children?: Child | (() => Child)}} props
 */
export function Foldout({ summary, isWanted = false, onOpen, className, children }) {
  const [last, setLast] = useState({ open: isWanted, isWanted });
  const open = last.open || (isWanted && !last.isWanted);
  if (isWanted !== last.isWanted) setLast({ open, isWanted });
  useEffect(() => {
    if (open) onOpen?.();
  }, [open]);
  return h(
    "details",
    { open, className, onToggle: (it) => setLast({ open: it.currentTarget.open, isWanted }) },
    h("summary", {}, summary),
    h("div", "stack", typeof children === "function" ? open && children() : children),
  );
}

/** @param {string} summary @param {...Child} children */
export function foldout(summary, ...children) {
  return h(Foldout, { summary }, children);
}

/** Actions in a list that drops down. Moving through it chooses nothing. @param {{label: string, items: {name: string, about?: string, act: () => unknown}[]}} props */
export function Menu({ label, items }) {
  const menu = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const controls = () =>
    [...(menu.current?.querySelectorAll("summary, button") ?? [])].filter((it) => it instanceof HTMLElement);
  const close = () => menu.current?.removeAttribute("open");
  const leave = () => {
    close();
    controls()[0].focus();
  };
  useEffect(() => {
    /** @param {Event} event */
    const closeIfOutside = ({ target }) => target instanceof Node && !menu.current?.contains(target) && close();
    const listening = new AbortController();
    for (const kind of ["pointerdown", "focusin"]) addEventListener(kind, closeIfOutside, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Escape") return leave();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    menu.current?.setAttribute("open", "");
    controls()[controls().findIndex((it) => it.matches(":focus")) + step]?.focus();
  }
  const buttons = items.map(({ name, about, act }) => {
    const onClick = () => {
      leave();
      act();
    };
    return h("button", { type: "button", onClick }, h("b", {}, name), about && h("span", "faint", about));
  });
  return h(
    "details",
    { className: "menu", ref: menu, onKeyDown },
    h("summary", "button", label),
    h("div", {}, buttons),
  );
}
