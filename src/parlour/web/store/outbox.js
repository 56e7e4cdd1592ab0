// Each player's changes that the server does not have yet. Every open tab sends
// them, in order, and their ids make each count once.
import { codeOf, mayPass, post, retrying } from "../net/client.js";
import { reason } from "../ui/html.js";
import { effect } from "../vendor/signals.js";
import { storedFor } from "./stored.js";

/**
 * A post, and the address of the screen that shows it. The `id` is sent as its
 * `request_id`, and the `note` is for that screen alone.
 * @typedef {{id: string, address: string, path: Route<"post">,
 *   call: {body: any}, note?: any}} Change
 * @typedef {{isSent?: boolean, isRefused?: boolean, code?: string,
 *   problem?: string}} Fate
 */

/** @param {string} token */
const changes = (token) =>
  storedFor(token, "outbox", /** @type {Change[]} */ ([]));

// These are kept apart from the changes, so that a tab which hears an answer
// cannot write over a change that another tab is adding.
/** @param {string} token */
const fates = (token) =>
  storedFor(token, "fates", /** @type {Record<string, Fate>} */ ({}));

/** The server's answer to a player's latest change. @param {string} token */
export const lastAnswer = (token) =>
  storedFor(token, "answer", /** @type {any} */ (null));

/**
 * Return a player's changes that wait or were refused, oldest first.
 * @param {string} token @returns {(Change & Fate)[]}
 */
export const unsentChanges = (token) =>
  changes(token)
    .value.map((change) => ({ ...change, ...fates(token).value[change.id] }))
    .filter(({ isSent }) => !isSent);

/** The changes to one screen that wait. @param {string} token */
const waitingAt = (token, /** @type {string} */ address) =>
  unsentChanges(token).filter((c) => c.address === address && !c.isRefused);

/** Take a change out of the outbox. @param {string} token @param {string} id */
export const discard = (token, id) =>
  changes(token).update((all) =>
    all.filter(
      (each) => each.id !== id && !fates(token).value[each.id]?.isSent,
    ),
  );

/** Have a change sent. @param {string} token @param {Change} change */
export function queue(token, change) {
  discard(token, change.id);
  changes(token).update((all) => [...all, change]);
}

/** @param {string} token @param {Change} change */
async function deliver(token, { id, address, path, call }) {
  /** @param {Fate} fate @param {unknown} [answer] */
  function mark(fate, answer) {
    const ids = waitingAt(token, address).map((change) => change.id);
    // Another tab may have settled it.
    if (ids[0] !== id) return false;
    if (answer) lastAnswer(token).set(answer);
    // The later changes rested on a refused one, so they are set aside with it.
    const marked = fate.isRefused ? ids : [id];
    const old = fates(token).value;
    const all = changes(token).value.map((change) => [
      change.id,
      marked.includes(change.id) ? fate : old[change.id],
    ]);
    fates(token).set(Object.fromEntries(all));
    return true;
  }
  const body = { ...call.body, request_id: id };
  try {
    const answer = await retrying(
      () => post(path, { ...call, token, body }),
      (error) => mark({ problem: reason(error) }),
    );
    mark({ isSent: true }, answer);
  } catch (error) {
    if (mayPass(error)) return;
    mark({ isRefused: true, code: codeOf(error), problem: reason(error) });
  }
}

/**
 * Send these players' changes from now on.
 * @param {() => {token: string}[]} players
 */
export function sendOutboxes(players) {
  const underWay = new Set();
  effect(() => {
    for (const { token } of players()) {
      for (const change of unsentChanges(token)) {
        const { id, address } = change;
        const [next] = waitingAt(token, address);
        if (id !== next?.id || underWay.has(id)) continue;
        underWay.add(id);
        deliver(token, change).finally(() => underWay.delete(id));
      }
    }
  });
}
