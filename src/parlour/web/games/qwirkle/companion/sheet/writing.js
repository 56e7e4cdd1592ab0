// What the keeper has entered. This device holds it until the server does.
import { prefer, preference } from "../../../../app/memory.js";
import { mayPass } from "../../../../net/answer.js";
import { codeOf, newRequestId, request } from "../../../../net/api.js";
import { reason, useEffect, useRef, useState } from "../../../../ui/html.js";

const UNSAVED = `sheets${location.pathname}`;
const RETRY_MS = 1000;
// These changes leave the turn that is being entered alone.
const SETTINGS = ["first", "names"];
const IN_POINTS = /^score (\d+)( out)?$/;

/**
 * The turn that is being entered. With an `index` it corrects an earlier one,
 * or goes before it if `insert` is set.
 * @typedef {{index: number | null, staged: Placed[], digits: string,
 *   hand: string[], inPoints: boolean, insert?: boolean}} Draft
 * @typedef {{route: string, body: {revision: number, request_id: string,
 *   move?: string, index?: number | null}}} Change
 * @typedef {{draft: Draft, waiting: Change[]}} Unsaved
 */

/** @type {Draft} */
export const NEW_TURN = {
  index: null,
  staged: [],
  digits: "",
  hand: [],
  inPoints: false,
};

const allUnsaved = () =>
  preference(UNSAVED, /** @type {Record<string, Unsaved>} */ ({}));

/** A new turn in points needs no judging, so more can queue behind it. */
const asPoints = (/** @type {Change} */ { body }) =>
  body.index === null ? IN_POINTS.exec(body.move ?? "") : null;

/**
 * Return a sheet with the turns in points that are still on their way, added
 * up as on paper until the server's answer replaces it.
 * @param {SheetState} state @param {Change[]} waiting
 */
function withWaiting(state, waiting) {
  const shown = {
    ...state,
    turns: [...state.turns],
    scores: [...state.scores],
  };
  for (const change of waiting) {
    const found = change.body.revision >= state.revision && asPoints(change);
    if (!found) continue;
    const [move, typed, out] = found;
    const points = Number(typed) + (out ? state.bonus : 0);
    const unjudged = { lines: [], hand: [], problem: null, before: null };
    shown.turns.push({ ...unjudged, seat: shown.turn, move, points });
    shown.scores[shown.turn] += points;
    shown.turn = (shown.turn + 1) % shown.names.length;
    shown.counts = null;
  }
  return shown;
}

/**
 * @param {import("./following.js").Seen} seen
 * @param {(seen: import("./following.js").Seen) => void} take
 */
export function useWriting({ state, token }, take) {
  const { code } = state;
  const [unsaved, show] = useState(
    allUnsaved()[code] ?? { draft: NEW_TURN, waiting: [] },
  );
  const [refusal, setRefusal] = useState({ code: "", message: "" });
  const [trouble, setTrouble] = useState("");
  // Two taps can come between two renders.
  const latest = useRef(unsaved);

  /** @param {Partial<Unsaved>} changes */
  function keep(changes) {
    latest.current = { ...latest.current, ...changes };
    const { draft, waiting } = latest.current;
    const all = { ...allUnsaved(), [code]: latest.current };
    if (draft === NEW_TURN && !waiting.length) delete all[code];
    prefer(UNSAVED, all);
    show(latest.current);
  }

  /** @param {unknown} error */
  function giveUp(error) {
    const lost = latest.current.waiting.flatMap((c) => asPoints(c)?.[1] ?? []);
    const more = lost.length ? ` Not saved: ${lost.join(", ")}.` : "";
    setRefusal({ code: codeOf(error), message: reason(error) + more });
    keep({ waiting: [] });
  }

  const [next] = unsaved.waiting;
  // The socket can bring a turn before its answer does. Shown then, the turn
  // would be on the sheet and in the draft at once.
  const answered = useRef(state);
  if (!next || state.revision <= next.body.revision) answered.current = state;
  useEffect(() => {
    let wanted = Boolean(next);
    async function deliver() {
      if (!wanted) return;
      try {
        const path = `sheets/${code}/${next.route}`;
        const answer = await request(path, token, next.body);
        if (!wanted) return;
        take({ state: answer, token });
        const { draft, waiting } = latest.current;
        const isDone = !asPoints(next) && !SETTINGS.includes(next.route);
        keep({ draft: isDone ? NEW_TURN : draft, waiting: waiting.slice(1) });
        setTrouble("");
      } catch (error) {
        setTrouble(mayPass(error) ? reason(error) : "");
        if (mayPass(error)) setTimeout(deliver, RETRY_MS);
        else if (wanted) giveUp(error);
      }
    }
    deliver();
    return () => {
      wanted = false;
    };
  }, [next]);

  /** @param {Change[]} waiting */
  const blocks = (waiting) =>
    waiting.some((change) => !asPoints(change) || asPoints(change)?.[2]);

  /** @param {string} route @param {object} fields */
  function send(route, fields = {}) {
    const { draft, waiting } = latest.current;
    if (blocks(waiting)) return;
    const last = waiting.at(-1);
    const revision = last ? last.body.revision + 1 : state.revision;
    const body = { ...fields, revision, request_id: newRequestId() };
    const change = { route, body };
    setRefusal({ code: "", message: "" });
    keep({
      draft: asPoints(change) ? NEW_TURN : draft,
      waiting: [...waiting, change],
    });
  }

  return {
    state: withWaiting(answered.current, unsaved.waiting),
    draft: unsaved.draft,
    waiting: unsaved.waiting.length,
    /** Whether the server must answer before more can be entered. */
    isBlocked: blocks(unsaved.waiting),
    refusal,
    trouble,
    send,
    /** @param {Partial<Draft>} changes */
    edit(changes) {
      setRefusal({ code: "", message: "" });
      const isNew = changes === NEW_TURN;
      keep({
        draft: isNew ? NEW_TURN : { ...latest.current.draft, ...changes },
      });
    },
    /** Write the draft's turn. @param {string} move @param {string[]} hand */
    write(move, hand = []) {
      const { index, insert } = latest.current.draft;
      send("turns", { move, hand, index, insert });
    },
  };
}
