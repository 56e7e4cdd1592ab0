// Pairs in play: turning taps into moves, and showing what each turn found.
import { useGuide } from "../../net/guide.js";
import { html, useEffect, useRef, useState } from "../../ui/html.js";
import { Cards, HIDDEN } from "./board.js";

const CARDS_A_TURN = 2;

/** @param {{move: string}} step */
export const cardsOf = ({ move }) => move.split(" ").slice(1).map(Number);

/** @param {PairsStep[]} steps @returns {Map<number, string>} */
export const facesIn = (steps) =>
  new Map(
    steps.flatMap((step) =>
      (step.faces ?? []).map((face, n) => [cardsOf(step)[n], face]),
    ),
  );

/**
 * Return the cards of the latest turn. The server sends no older faces.
 * @param {PairsView} view
 */
export const latestFaces = ({ history }) =>
  facesIn(history.slice(-CARDS_A_TURN));

/** @param {PlayProps<PairsView> & {recalled?: Map<number, string>}} props */
export function Play(props) {
  const { state, settled, myTurn, showHand, ask, play, recalled } = props;
  const { view } = state;
  const guide = useGuide(ask, myTurn || showHand ? "once" : null);
  // Taps wait here, so that a quick second one is not lost to a slow network.
  const [taps, setTaps] = useState(/** @type {number[]} */ ([]));
  const sentAt = useRef(-1);
  const moves = view.history.length;
  const waiting = taps.filter((card) => view.cards[card] === HIDDEN);
  const up = view.cards.filter((card) => /\w/.test(card)).length;

  useEffect(() => {
    if (!myTurn) return setTaps((old) => (old.length ? [] : old));
    const size = guide?.cards_a_move;
    if (!guide || waiting.length < size || sentAt.current === moves) return;
    sentAt.current = moves;
    play(`flip ${waiting.slice(0, size).join(" ")}`).then((accepted) => {
      if (accepted) return;
      sentAt.current = -1;
      setTaps([]);
    });
  }, [taps, moves, myTurn, guide]);

  /** @param {number} card */
  function onCard(card) {
    if (!myTurn || view.cards[card] !== HIDDEN) return;
    setTaps((old) => {
      const down = old.filter((other) => view.cards[other] === HIDDEN);
      // A first card that waits for its second is not yet played.
      const undecided = guide?.cards_a_move > down.length;
      if (undecided && down.includes(card)) return [];
      const full = down.length + up >= CARDS_A_TURN;
      return full || down.includes(card) ? old : [...down, card];
    });
  }

  const shown = settled ? new Map() : latestFaces(view);
  const verdict = view.history.at(-1)?.points ? "match" : "miss";
  return html`
    <${Cards} cards=${view.cards.map((label, card) => shown.get(card) ?? label)}
      table=${state} chosen=${myTurn ? waiting : []} active=${myTurn}
      verdict=${settled ? "" : verdict} recalled=${recalled}
      onCard=${onCard} />`;
}
