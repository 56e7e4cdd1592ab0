// Building a turn: picking tiles, staging them, and taking them back.
import { useRead } from "../../net/read.js";
import { reason, useMemo, useRef, useState } from "../../ui/html.js";
import { ask as askPlayer } from "../../ui/question.js";
import { t } from "../../ui/words.js";
import { suggest } from "./advice.js";
import { boardSize, isOnBoard } from "./edge.js";
import { offersFrom } from "./offers.js";
import { cellKey, placeMove, readPlaced, spelt } from "./tile.js";
import { isPass } from "./words.js";

const BLANK = {
  /** The move number that this draft is for. */
  turn: /** @type {number | null} */ (null),
  staged: /** @type {(Placed & Held)[]} */ ([]),
  picked: /** @type {number[]} */ ([]),
  swapping: false,
  /** New for each hint shown. */
  hinted: /** @type {{passes: boolean} | null} */ (null),
  busy: false,
};

/** @param {PlayProps<QwirkleView>} props @param {Held[]} hand */
export function useTurn({ state: { view }, myTurn, ask, play, tell }, hand) {
  const turn = myTurn ? view.history.length : null;
  // What is legal, as the server tells it.
  const { data } = useRead(myTurn && (() => ask("guide")), [turn]);
  const guide = /** @type {Schemas["QwirkleGuide"]?} */ (data?.guide ?? null);
  const offers = useMemo(() => offersFrom(guide ?? {}), [guide]);
  const [kept, keep] = useState(BLANK);
  const draft = kept.turn === turn ? kept : { ...BLANK, turn };
  const { staged, picked, swapping } = draft;
  const latest = useRef(draft);
  latest.current = draft;
  const [hinting, setHinting] = useState(/** @type {number | null} */ (null));
  const next = useMemo(() => offers.after(staged), [offers, staged]);
  const inHand = hand.filter(({ id }) => picked.includes(id));
  const offer = offers.move(staged);
  const stuck = Boolean(guide) && !staged.length && !next.length;
  const mustPass = stuck && (guide?.can_pass || !view.bag_size);
  /** @param {Partial<typeof BLANK>} changes */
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

  /** @param {number} id */
  function takeBack(id) {
    if (!isStaged(id)) return;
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
    change({ busy: true });
    if (!(await play(move))) keep(draft);
  }

  /** @param {Held[]} tiles */
  const swap = (tiles) =>
    send(/* data */ `replace ${tiles.map(({ tile }) => tile).join(" ")}`);

  async function startPass() {
    const text = stuck
      ? t("None of your tiles fits, and the bag is empty.")
      : t("The bag is empty, so you keep your tiles and score nothing.");
    const [title, yes] = [t("Pass this turn?"), t("Yes, pass")];
    const isSure = await askPlayer({ title, text, yes, no: t("Go back") });
    if (!isSure || latest.current.turn !== turn) return;
    // Rules with no pass have a swap with the empty bag in its place.
    return guide?.can_pass ? send("pass") : swap(hand.slice(0, 1));
  }

  /** Do what the main button says. */
  function confirm() {
    if (swapping) return inHand.length && swap(inHand);
    if (offer) return send(offer.move);
    if (staged.length) return explain(staged);
    if (stuck && !draft.busy) return mustPass ? startPass() : startSwap();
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
    goesOut: Boolean(offer) && staged.length === guide?.out_with,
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
    takeBack,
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
      if (swapping || picked[0] === id || isStaged(id)) return;
      change({ picked: [id] });
    },
    /** @param {Held} held */
    tap({ id }) {
      const others = picked.filter((other) => other !== id);
      if (isStaged(id)) takeBack(id);
      else if (picked.includes(id)) change({ picked: others });
      else if (!swapping) change({ picked: [id] });
      else if (guide) {
        const most = guide.replace_limit;
        change({ picked: [...others, id].slice(-most) });
        if (others.length < most) return;
        tell(t("You can swap at most {most} now.", { most }));
      }
    },
    /** Act on a tap on the board. @param {Cell} cell */
    put(cell) {
      const there = staged.find((one) => cellKey(one) === cellKey(cell));
      if (there) takeBack(there.id);
      else if (inHand[0]) drop(cell, inHand[0]);
    },
  };
}
