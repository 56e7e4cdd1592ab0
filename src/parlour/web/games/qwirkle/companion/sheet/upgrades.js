// Score sheets' drafts and queued changes, which used to belong to nobody.
import { devicePlayers } from "../../../../app/players.js";
import { get, NOT_FOUND, nullIf } from "../../../../net/client.js";
import { queue } from "../../../../store/outbox.js";
import { storedFor } from "../../../../store/stored.js";

/**
 * Give each to the sheet's keeper, whom only the server can name.
 * @param {Record<string, {draft: {index: number | null},
 *   waiting: {route: string, body: any}[]}>} old
 */
export async function sheets(old) {
  for (const [code, { draft, waiting }] of Object.entries(old)) {
    const seen = [];
    for (const { token } of devicePlayers()) {
      const state = get("sheets/{code}", { code, token });
      seen.push({ token, ...(await state.catch(nullIf(NOT_FOUND))) });
    }
    const owner =
      seen.find(({ keeper }) => keeper) ??
      seen.find(({ seat }) => seat !== null);
    if (!owner) continue;
    const { token, turns = [], revision = 0 } = owner;
    let count = turns.length;
    // A draft stayed until the server had its turn, unless that was in points.
    let isQueued = false;
    for (const { route, body } of waiting) {
      const path = /** @type {Route<"post">} */ (`sheets/{code}/${route}`);
      const [address, call] = [`#sheet/${code}`, { code, body }];
      queue(token, { id: body.request_id, address, path, call });
      if (route !== "turns") continue;
      if (body.index !== null || !body.move.startsWith("score"))
        isQueued = true;
      else if (body.revision >= revision) count++;
    }
    if (isQueued) continue;
    const key = draft.index === null ? count : "earlier";
    const drafts = storedFor(token, `drafts.${code}`, {});
    drafts.update((all) => ({ ...all, [key]: draft }));
  }
}
