// What each game's player can do here. It is shown until they have chosen a game or closed it.

import { PRIVACY } from "./engine.js";
import { goTo, visited } from "./model/place.js";
import { button, h } from "./ui/dom.js";

const GAMES = [
  {
    name: "OGame",
    about: "Paste a spy report. Get the odds, the profit after fuel, and the fleet to send.",
    place: ["battle", "ogame"],
  },
  {
    name: "Ferion",
    about: "Design ships against an enemy that you only half know, watch the replay, or plan a campaign.",
    place: ["battle", "ferion"],
  },
  {
    name: "Aleryos",
    about: "Enter your ships or their parts. Get the odds in space or on the ground, and what to build.",
    place: ["battle", "aleryos"],
  },
  {
    name: "OpenTTD",
    about: "Open a saved game. Find broken track, the steps that pay, and the best new route.",
    place: ["save"],
  },
  {
    name: "atc",
    about: "Learn to be an air traffic controller, play with a coach, and see where a game was lost.",
    place: ["atc"],
  },
];

const isClosed = visited.at("is_welcomed");

/** Somebody who follows a link has come for what it shows. */
let isLinked = location.hash.includes("?") && !history.state?.isOwn;

export function showWelcome() {
  isLinked = false;
  isClosed.amend(false);
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

export function Welcome() {
  if (isClosed.value || isLinked) return null;
  const close = () => {
    isClosed.amend(true);
    document.querySelector("main")?.focus({ preventScroll: true });
  };
  const games = GAMES.map(({ name, about, place: [screen, tab] }) => {
    const onClick = () => {
      close();
      goTo(screen, tab);
    };
    return h("button", { type: "button", onClick }, h("b", {}, name), " ", h("span", "faint", about));
  });
  return h(
    "section",
    { className: "card welcome", "aria-label": "Welcome" },
    h("div", "heading", h("h1", "verdict", "See what will happen before you commit"), button("Close", close, "quiet")),
    h("div", "games", games),
    h("p", "faint", PRIVACY),
  );
}
