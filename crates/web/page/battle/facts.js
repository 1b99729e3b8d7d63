// What the engine says of the games, which never changes.

import { ask, once } from "../api.js";
import { fold } from "../ui/words.js";

/** @import { BattleGameForm, Side } from "../../types/questions.js" */
/** @typedef {Awaited<ReturnType<typeof battleFacts>>} Facts */

export const battleFacts = once(async () => {
  const { games } = await ask("battle/games", {});
  const { units: catalogue } = await ask("battle/units", {});
  const { examples } = await ask("examples", {});
  /** @param {unknown} rules */
  const gameOf = (rules) => games.find((it) => fold(it.rules) === fold(rules));
  return { games, catalogue, examples, gameOf };
});

/** @type {import("../model/answers.js").Question<Facts>} */
export const FACTS = { key: "battle facts", work: battleFacts };

/** @type {Side[]} */
export const SIDES = ["attacker", "defender"];

/** @param {BattleGameForm | undefined} game */
export function isOgame(game) {
  return game?.rules === "ogame";
}

/** The fields of a side's own keys. @param {BattleGameForm} game @param {Side} side */
export function sideFields(game, side) {
  return game.sides[side].flatMap((section) => section.fields);
}
