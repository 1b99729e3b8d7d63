// A campaign's text, into the fields if they can hold it.

import { ask, example, mistakeOf, textOf } from "../api.js";
import { tell } from "../model/notice.js";
import { goTo } from "../model/place.js";
import { asCampaign, state } from "./keys.js";

/** @param {string} text */
export async function keysOf(text) {
  const campaign = asCampaign((await ask("battle/read", { scenario: text })).keys);
  if (!campaign)
    throw { code: "invalid", message: "The fields cannot show this text.", hint: "Mend its mistake first." };
  return campaign;
}

export async function exampleCampaign() {
  return keysOf(await textOf(await example("ferion-campaign")));
}

/** @param {import("./keys.js").State["campaign"]} campaign @param {string} what Has taken the place of the last. */
export function replaceCampaign(campaign, what) {
  const hadOne = state.value?.campaign !== undefined;
  state.set({ campaign, seed: 1 });
  goTo("campaign");
  if (hadOne) tell({ text: `${what} has replaced your campaign.`, offersUndo: true });
}

/** A text that the fields cannot hold is shown as it is, with its mistake. @param {string} text */
export async function openCampaign(text) {
  const campaign = await keysOf(text).catch((thrown) => (mistakeOf(thrown).isPassing ? Promise.reject(thrown) : text));
  replaceCampaign(campaign, "The file");
}
