// Giving up an unfinished sheet, which is asked about first.

import { get, newId, post } from "../../../../net/client.js";
import { HAS_SERVER } from "../../../../net/host.js";
import { t } from "../../../../ui/words.js";

/** What a keeper is asked before ending a game. */
export const END_QUESTION = {
  title: t("End the game here?"),
  text: HAS_SERVER
    ? t(
        "Nobody gets the bonus for going out, and everyone who is watching " +
          "is shown every hand that was entered.",
      )
    : t("Nobody gets the bonus for going out."),
  yes: t("End the game"),
  no: t("Go back"),
};

const LEAVE_QUESTION = {
  title: t("Give up your seat?"),
  text: t("The sheet goes on, but is no longer listed with your games."),
  yes: t("Give up my seat"),
  no: t("Go back"),
};

/**
 * Return the question that takes a sheet off a player's list: its keeper
 * ends the game, and anyone else frees their seat.
 * @param {{code: string, host: boolean}} listed @param {string} token
 */
export const leavingSheet = ({ code, host }, token) => ({
  ...(host ? END_QUESTION : LEAVE_QUESTION),
  async onYes() {
    const state = await get("sheets/{code}", { code, token });
    if (!state || state.status === "over") return;
    const { revision, seat: number } = state;
    if (host) {
      const body = { move: "end", revision, request_id: newId() };
      await post("sheets/{code}/turns", { code, token, body });
    } else if (number !== null) {
      await post("sheets/{code}/seats/{number}/free", { code, token, number });
    }
  },
});
