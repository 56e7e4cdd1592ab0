// Building a turn: picking tiles, staging them, and taking them back.
import { useGuide } from "../../net/guide.js";
import { reason, useMemo, useRef, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { suggest } from "./advice.js";
import { boardSize, isOnBoard } from "./edge.js";
import { offersFrom } from "./offers.js";
import { cellKey, placeMove, readPlaced, spelt } from "./tile.js";
import { isPass } from "./words.js";

/**
 * @typedef {object} Draft
 * @property {number | null} turn The move number that it is for.
 * @property {(Placed & Held)[]} staged
 * @property {number[]} picked
 * @property {boolean} swapping
 * @property {boolean} passing Whether a pass waits to be confirmed.
 * @property {{passes: boolean} | null} hinted New for each hint shown.
 * @property {boolean} busy
 */

/** @type {Draft} */
const BLANK = {
  turn: null,
  staged: [],
  picked: [],
  swapping: false,
  passing: false,
  hinted: null,
  busy: false,
};

/** @param {PlayProps<QwirkleView>} props @param {Held[]} hand */
export function useTurn({ state: { view }, myTurn, ask, play, tell }, hand) {
  const turn = myTurn ? view.history.length : null;
  const guide = useGuide(ask, turn);
  const offers = useMemo(() => offersFrom(guide ?? {}), [guide]);
  const [kept, keep] = useState(BLANK);
  const draft = kept.turn === turn ? kept : { ...BLANK, turn };
  const { staged, picked, swapping, passing } = draft;
  const latest = useRef(draft);
  latest.current = draft;
  const [hinting, setHinting] = useState(/** @type {number | null} */ (null));
  const next = useMemo(() => offers.after(staged), [offers, staged]);
  const inHand = hand.filter(({ id }) => picked.includes(id));
  const offer = offers.move(staged);
  const stuck = Boolean(guide) && !staged.length && !next.length;
  const mustPass = stuck && (guide.can_pass || !view.bag_size);
  /** @param {Partial<Draft>} changes */
  function change(changes) {
    if (latest.current.busy) return;
    latest.current = { ...latest.current, ...changes };
    keep(latest.current);
  }

  /** @param {number} id */
  const stagedBut = (id) => staged.filter((one) => one.id !== id);
  /** @param {number} id */
  const isStaged = (id) => staged.some((one) => one.id === id);
  const startSwap = () => change({ staged: [], swapping: true });
  const startPass = () => change({ picked: [], passing: true });

  /** @param {number} id */
  function takeBack(id) {
    const rest = stagedBut(id);
    // Tiles that leant on it come back too.
    while (!offers.allows(rest)) rest.pop();
    change({ staged: rest, picked: [] });
  }

  /** Ask the judge why a turn will not do. @param {Placed[]} tiles */
  const explain = (tiles) =>
    ask("check", { move: placeMove(tiles) }).catch((error) =>
      tell(spelt(reason(error))),
    );

  /** @param {string} move */
  async function send(move) {
    if (latest.current.busy) return;
    change({ busy: true, passing: false });
    if (!(await play(move))) keep({ ...draft, passing: false });
  }

  /** @param {Held[]} tiles */
  const swap = (tiles) =>
    send(/* data */ `replace ${tiles.map(({ tile }) => tile).join(" ")}`);

  /** Do what the main button says. */
  function confirm() {
    // Rules with no pass have a swap with the empty bag in its place.
    if (passing) return guide.can_pass ? send("pass") : swap(hand.slice(0, 1));
    if (swapping) return inHand.length && swap(inHand);
    if (offer) return send(offer.move);
    if (staged.length) return explain(staged);
    if (stuck) return mustPass ? startPass() : startSwap();
  }

  /** Stage a tile, or move it. @param {Cell} cell @param {Held} held */
  function drop({ row, column }, held) {
    if (swapping) return;
    if (!guide) {
      return tell(myTurn ? t("One moment…") : t("It is not your turn."));
    }
    const tiles = [...stagedBut(held.id), { ...held, row, column }];
    const inside = isOnBoard({ row, column }, boardSize(view));
    if (!inside || !offers.allows(tiles)) return explain(tiles);
    change({ staged: tiles, picked: [] });
    tell("");
  }

  /** @param {Hint} hint */
  function show(hint) {
    const { move } = hint;
    const spare = [...hand];
    /** @param {string} tile */
    const take = (tile) =>
      spare.splice(spare.findIndex((held) => held.tile === tile), 1)[0];
    const [verb, ...tiles] = move.split(" ");
    const passes = isPass(move, view);
    const swaps = verb === "replace" && !passes;
    keep({
      ...BLANK,
      turn,
      staged: readPlaced(move).map((one) => ({ ...one, ...take(one.tile) })),
      picked: swaps ? tiles.map((tile) => take(tile).id) : [],
      swapping: swaps,
      hinted: { passes },
    });
    tell(suggest(hint, view));
  }

  return {
    ...draft,
    guide,
    hinting: turn !== null && hinting === turn,
    opening: offers.opening,
    next,
    offer,
    inHand,
    stuck,
    mustPass,
    goesOut: Boolean(offer) && staged.length === guide.out_with,
    /** Where a tile can go, or be moved to. @param {Held | undefined} held */
    spotsFor(held) {
      if (!held || swapping) return [];
      const open = isStaged(held.id) ? offers.after(stagedBut(held.id)) : next;
      const taken = staged.map(cellKey);
      return open.filter(
        (one) => one.tile === held.tile && !taken.includes(cellKey(one)),
      );
    },
    fits: (/** @type {string} */ tile) =>
      !guide || swapping || next.some((one) => one.tile === tile),
    confirm,
    drop,
    takeBack: (/** @type {number} */ id) => isStaged(id) && takeBack(id),
    startSwap,
    startPass,
    clear: () => change({ ...BLANK, turn }),
    undo: () => staged.length && takeBack(staged[staged.length - 1].id),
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
      if (!isStaged(id)) change({ picked: [id] });
    },
    /** @param {Held} held */
    tap({ id }) {
      const others = picked.filter((other) => other !== id);
      if (isStaged(id)) takeBack(id);
      else if (picked.includes(id)) change({ picked: others });
      else if (!swapping) change({ picked: [id] });
      else {
        const most = guide.replace_limit;
        change({ picked: [...others, id].slice(-most) });
        if (others.length < most) return;
        tell(t("You can swap at most {most} now.", { most }));
      }
    },
    /** Act on a tap on the board. @param {Cell} cell */
    put({ row, column }) {
      const there = staged.find((s) => cellKey(s) === cellKey({ row, column }));
      if (there) takeBack(there.id);
      else if (inHand[0]) drop({ row, column }, inHand[0]);
    },
  };
}
