// Each player's changes that the server does not have yet. Every open tab sends
// them, in order, and their ids make each count once.
import { codeOf, mayPass, post, retrying } from "../net/client.js";
import { reason } from "../ui/html.js";
import { effect } from "../vendor/signals.js";
import { storedFor } from "./stored.js";

/**
 * A post, and the address of the screen that shows it. The `id` is sent as its
 * `request_id`, and the `note` is for that screen alone. A change that `opens`
 * a new thing is answered with its code, which the later changes are sent to.
 * @typedef {{id: string, address: string, path: Route<"post">,
 *   call: {body: any}, note?: any, opens?: boolean}} Change
 * @typedef {{isSent?: boolean, isRefused?: boolean, code?: string,
 *   problem?: string, made?: string}} Fate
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
 * Return a player's changes, oldest first. A sent one stays only for a while.
 * @param {string} token @returns {(Change & Fate)[]}
 */
export const allChanges = (token) =>
  changes(token).value.map((one) => ({
    ...one,
    ...fates(token).value[one.id],
  }));

/** The changes that wait or were refused. @param {string} token */
export const unsentChanges = (token) =>
  allChanges(token).filter(({ isSent }) => !isSent);

/** The change that opens what a screen shows. @param {string} token */
export const openingAt = (token, /** @type {string} */ address) =>
  allChanges(token).find((one) => one.opens && one.address === address);

/** The changes to one screen that wait. @param {string} token */
const waitingAt = (token, /** @type {string} */ address) =>
  unsentChanges(token).filter((c) => c.address === address && !c.isRefused);

/** Take a change out of the outbox. @param {string} token @param {string} id */
export const discard = (token, id) =>
  changes(token).update((all) =>
    all.filter((each) => {
      // A screen that began with an opening has only its changes to show.
      const isSpent = fates(token).value[each.id]?.isSent;
      return each.id !== id && (!isSpent || openingAt(token, each.address));
    }),
  );

/** Take out all of one screen's changes. @param {string} token */
export const discardAt = (token, /** @type {string} */ address) =>
  changes(token).update((all) => all.filter((c) => c.address !== address));

/** Have a change sent. @param {string} token @param {Change} change */
export function queue(token, change) {
  discard(token, change.id);
  changes(token).update((all) => [...all, change]);
}

/** Send a refused change again. @param {string} token @param {Change} again */
export function resend(token, again) {
  changes(token).update((all) =>
    all.map((change) => (change.id === again.id ? again : change)),
  );
  fates(token).update((all) => ({ ...all, [again.id]: {} }));
}

/** @param {string} token @param {Change} change */
async function deliver(token, { id, address, path, call, opens }) {
  /** @param {Fate} fate @param {unknown} [answer] */
  function mark(fate, answer) {
    const ids = waitingAt(token, address).map((change) => change.id);
    // Another tab may have settled it.
    if (ids[0] !== id) return false;
    if (answer && !opens) lastAnswer(token).set(answer);
    // The later changes rested on a refused one, so they are set aside with it.
    // After a refused opening they wait for another.
    const marked = fate.isRefused && !opens ? ids : [id];
    const old = fates(token).value;
    const all = changes(token).value.map((change) => [
      change.id,
      marked.includes(change.id) ? fate : old[change.id],
    ]);
    fates(token).set(Object.fromEntries(all));
    return true;
  }
  const body = { ...call.body, request_id: id };
  const code = openingAt(token, address)?.made;
  try {
    const answer = await retrying(
      () => post(path, { ...call, ...(code && { code }), token, body }),
      (error) => mark({ problem: reason(error) }),
    );
    const ticket = /** @type {{code: string} | null} */ (opens ? answer : null);
    mark({ isSent: true, made: ticket?.code }, answer);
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
        if (openingAt(token, address)?.isRefused) continue;
        underWay.add(id);
        deliver(token, change).finally(() => underWay.delete(id));
      }
    }
  });
}
