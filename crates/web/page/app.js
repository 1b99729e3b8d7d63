// The page around the screens.

import { PRIVACY } from "./engine.js";
import { hashOf } from "./model/address.js";
import { onChange } from "./model/changes.js";
import { historyOf, unstored, withOthersWork } from "./model/entered.js";
import { clearFiles } from "./model/files.js";
import { attempt, currentNotice, tell } from "./model/notice.js";
import { goTo, place } from "./model/place.js";
import { clearStorage } from "./model/storage.js";
import { openFile } from "./open.js";
import { lastPlaceOn, linkTo, readAddress, SCREENS, writeAddress } from "./screens.js";
import { button, h } from "./ui/dom.js";
import { remark } from "./ui/form.js";
import { render, useEffect, useErrorBoundary, useState } from "./vendor/preact.js";
import { showWelcome, Welcome } from "./welcome.js";

/** @import { Place } from "./model/address.js" */

const NOT_STORED =
  "This browser has no room to keep what you entered, so it would be lost if you left. Download it, or copy its link.";

const OTHERS_WORK = "Another tab had other work on this screen. Undo brings it back.";

/** @param {Place} at */
function stepsAt({ screen, tab }) {
  return historyOf(SCREENS[screen].state(tab).part);
}

/** @param {(() => void) | undefined} step */
function take(step) {
  tell(undefined);
  step?.();
}

/** @param {Place} at */
async function copyLink(at) {
  const link = await linkTo(at);
  if (!link) throw { message: "This is too much for a link.", hint: "Download it, and send the file." };
  const holds = at.screen === "campaign" ? "the whole campaign, with every player's ships" : "what is on this screen";
  try {
    await navigator.clipboard.writeText(link);
    tell({ text: `The link is copied. It holds ${holds}.` });
  } catch {
    tell({ text: `Copy this link. It holds ${holds}.`, link });
  }
}

async function forgetAll() {
  if (!confirm("Remove everything that you entered or opened from this browser? This cannot be undone.")) return;
  await clearFiles();
  clearStorage();
  location.replace(location.pathname);
}

/** @param {{at: Place}} props */
function Masthead({ at }) {
  const { undo, redo } = stepsAt(at);
  const links = Object.entries(SCREENS).map(([name, { label }]) => {
    const target = lastPlaceOn(name);
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      goTo(name, target.tab);
    };
    const current = name === at.screen ? "page" : undefined;
    const className = name === "replay" ? "if-wide" : "";
    return (
      (name !== "replay" || current) &&
      h("a", { className, href: hashOf(target), onClick, "aria-current": current }, label)
    );
  });
  /** It keeps the focus when the last step is taken. @param {string} label @param {typeof undo} step */
  const stepper = (label, step) =>
    h("button", { type: "button", className: "quiet", "aria-disabled": !step, onClick: () => take(step) }, label);
  const canLink = SCREENS[at.screen].shared?.(at.tab) !== undefined;
  return h(
    "header",
    "masthead",
    button("Skip to the screen", () => document.querySelector("main")?.focus(), "skip"),
    h("span", "brand", h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }), h("span", {}, "theorycraft")),
    h("nav", { "aria-label": "Screens" }, links),
    h(
      "div",
      "row steps",
      at.screen !== "replay" && [stepper("Undo", undo), stepper("Redo", redo)],
      canLink && button("Copy link", () => attempt(() => copyLink(at)), "quiet"),
    ),
  );
}

/** @param {{at: Place}} props */
function Notice({ at }) {
  const notice = currentNotice();
  if (!notice) return null;
  const close = button("Dismiss", () => tell(undefined), "quiet");
  if ("mistake" in notice) return h("div", "card notice", remark(notice.mistake), close);
  const { text, link, offersUndo } = notice;
  return h(
    "div",
    "card notice",
    h("p", {}, text),
    link &&
      h("input", { value: link, readOnly: true, "aria-label": "The link", onFocus: (it) => it.currentTarget.select() }),
    offersUndo && button("Bring it back", () => take(stepsAt(at).undo), "quiet"),
    close,
  );
}

/** A link can hold anything, so a screen may be unable to draw it. @param {{at: Place}} props */
function Screen({ at }) {
  const { View, state } = SCREENS[at.screen];
  const [fault, retry] = useErrorBoundary((thrown) => console.warn(thrown));
  useEffect(retry, [state(at.tab).value]);
  if (!fault) return h(View, { tab: at.tab });
  const restart = button("Start again", () => state(at.tab).set({}));
  return h("div", "card", remark({ message: "This screen cannot show what it was given." }), h("div", "row", restart));
}

function App() {
  const [, redraw] = useState({});
  onChange(() => redraw({}));
  useEffect(writeAddress);
  if (!place) return null;
  const screen = SCREENS[place.screen];
  document.title = `${screen.label} · theorycraft`;
  const { part } = screen.state(place.tab);
  return [
    h(Masthead, { at: place }),
    h("div", { className: "notices", role: "status" }, h(Notice, { at: place })),
    h(
      "main",
      { tabIndex: -1 },
      unstored.has(part) && h("p", "card doubt", NOT_STORED),
      withOthersWork.has(part) && h("p", "card", OTHERS_WORK),
      h(Welcome, {}),
      h(Screen, { at: place, key: part }),
    ),
    h(
      "footer",
      "row",
      h("p", "faint", `${PRIVACY} What you enter is kept in this browser.`),
      button("What can I do here?", showWelcome, "quiet"),
      button("Forget everything", () => attempt(forgetAll), "quiet"),
    ),
  ];
}

addEventListener("popstate", readAddress);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => openFile(file));
});
addEventListener("openfile", (event) => event instanceof CustomEvent && attempt(() => openFile(event.detail)));
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (!place || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  take(stepsAt(place)[key === "y" || event.shiftKey ? "redo" : "undo"]);
});

render(h(App, {}), document.body);
readAddress();
