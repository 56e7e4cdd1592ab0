// Building a turn: picking tiles, staging them, and taking them back.
import { useGuide } from "../../net/guide.js";
import { reason, useMemo, useRef, useState } from "../../ui/html.js";
import { offersFrom } from "./offers.js";
import { cellKey, placedText, readPlaced, spelt } from "./tile.js";

/**
 * @typedef {object} Draft
 * @property {number | null} turn The move number that it is for.
 * @property {(Placed & Held)[]} staged
 * @property {number[]} picked
 * @property {boolean} swapping
 * @property {boolean} busy
 */

/** @type {Draft} */
const BLANK = {
  turn: null,
  staged: [],
  picked: [],
  swapping: false,
  busy: false,
};

/** @param {PlayProps<QwirkleView>} props @param {Held[]} hand */
export function useTurn({ state: { view }, myTurn, ask, play, tell }, hand) {
  const turn = myTurn ? view.history.length : null;
  const guide = useGuide(ask, turn);
  const offers = useMemo(
    () => offersFrom(guide ?? {}, !view.board.length),
    [guide],
  );
  const [kept, keep] = useState(BLANK);
  const draft = kept.turn === turn ? kept : { ...BLANK, turn };
  const { staged, picked, swapping, busy } = draft;
  const latest = useRef(draft);
  latest.current = draft;
  const [hinting, setHinting] = useState(/** @type {number | null} */ (null));
  const next = useMemo(() => offers.after(staged), [offers, staged]);
  const inHand = hand.filter(({ id }) => picked.includes(id));
  /** @param {Partial<Draft>} changes */
  const change = (changes) => busy || keep({ ...draft, ...changes });

  /** @param {number} id */
  function takeBack(id) {
    const rest = staged.filter((one) => one.id !== id);
    // Tiles that leant on it come back too.
    while (!offers.allows(rest)) rest.pop();
    change({ staged: rest, picked: [] });
  }

  /** Ask the judge why a turn will not do. @param {Placed[]} tiles */
  const explain = (tiles) =>
    ask("check", { move: `place ${tiles.map(placedText).join(" ")}` }).then(
      () => tell("Start on the marked spot, and work to the right."),
      (error) => tell(spelt(reason(error))),
    );

  /** @param {string} move */
  async function send(move) {
    if (busy) return;
    change({ busy: true });
    if (!(await play(move))) keep(draft);
  }

  /** @param {Hint} hint */
  function show({ move, stand_in }) {
    const spare = [...hand];
    /** @param {string} tile */
    const take = (tile) =>
      spare.splice(
        spare.findIndex((held) => held.tile === tile),
        1,
      )[0];
    const [verb, ...tiles] = move.split(" ");
    const swap = verb === "replace";
    keep({
      ...BLANK,
      turn,
      staged: readPlaced(move).map((one) => ({ ...one, ...take(one.tile) })),
      picked: swap ? tiles.map((tile) => take(tile).id) : [],
      swapping: swap,
    });
    const words = spelt(move.replace(/@\S+/g, ",")).replace(/,$/, "");
    const lead = stand_in ? "The computer failed. A simple move" : "Hint";
    tell(`${lead}: ${words}.`);
  }

  return {
    ...draft,
    guide,
    hinting: turn !== null && hinting === turn,
    opening: offers.opening,
    next,
    offer: offers.move(staged),
    targets: swapping ? [] : next.filter((one) => one.tile === inHand[0]?.tile),
    fits: (/** @type {string} */ tile) =>
      !guide || swapping || next.some((one) => one.tile === tile),
    send,
    clear: () => change({ ...BLANK, turn }),
    undo: () => staged.length && takeBack(staged[staged.length - 1].id),
    startSwap: () => change({ staged: [], swapping: true }),
    swap: () => send(`replace ${inHand.map(({ tile }) => tile).join(" ")}`),
    explain: () => explain(staged),
    async hint() {
      // The hand stays live, since a first hint can wait for the engine.
      setHinting(turn);
      try {
        const hint = await ask("hint", {});
        if (latest.current.turn === turn && !latest.current.busy) show(hint);
      } catch (error) {
        if (latest.current.turn === turn) tell(reason(error));
      }
      setHinting((asked) => (asked === turn ? null : asked));
    },
    /** Hold a tile, as a drag does. @param {Held} held */
    lift({ id }) {
      if (swapping || picked[0] === id) return;
      if (staged.some((one) => one.id === id)) takeBack(id);
      else change({ picked: [id] });
    },
    /** @param {Held} held */
    tap({ id }) {
      const others = picked.filter((other) => other !== id);
      if (staged.some((one) => one.id === id)) takeBack(id);
      else if (picked.includes(id)) change({ picked: others });
      else if (!swapping) change({ picked: [id] });
      else {
        const most = guide.replace_limit;
        change({ picked: [...others, id].slice(-most) });
        if (others.length >= most) tell(`You can swap at most ${most} now.`);
      }
    },
    /** Act on a cell of the board. @param {Cell} cell @param {Held} [held] */
    put({ row, column }, held = inHand[0]) {
      const there = staged.find((s) => cellKey(s) === cellKey({ row, column }));
      if (there) return takeBack(there.id);
      if (!held || swapping) return;
      if (!guide) return tell(myTurn ? "One moment…" : "It is not your turn.");
      const tiles = [...staged, { ...held, row, column }];
      if (!offers.allows(tiles)) return explain(tiles);
      change({ staged: tiles, picked: [] });
      tell("");
    },
  };
}
