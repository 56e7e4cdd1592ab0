// Pairs in play: turning taps into moves, and showing what each turn found.
import { useGuide } from "../../net/guide.js";
import { html, useEffect, useMemo, useRef, useState } from "../../ui/html.js";
import { Cards, HIDDEN } from "./board.js";
import { faceOf, ownFaces } from "./faces.js";
import { chosenPace } from "./pace.js";
import { readsAloud, speak } from "./speech.js";
import { Spotlight } from "./spotlight.js";
import { CARDS_A_TURN, cardsOf, latestFaces } from "./steps.js";

/** @param {PlayProps<PairsView> & {recalled?: Map<number, string>}} props */
export function Play(props) {
  const { state, settled, myTurn, showHand, ask, play, goOn, recalled } = props;
  const { view } = state;
  const guide = useGuide(ask, myTurn || showHand ? "once" : null);
  // Taps wait here, so that a quick second one is not lost to a slow network.
  const [taps, setTaps] = useState(/** @type {number[]} */ ([]));
  const sentAt = useRef(-1);
  const moves = view.history.length;
  const waiting = taps.filter((card) => view.cards[card] === HIDDEN);
  const up = view.cards.filter((card) => /\w/.test(card)).length;
  const shown = settled ? new Map() : latestFaces(view);
  const verdict = view.history.at(-1)?.points ? "match" : "miss";
  // The setting may change during a miss, which must still be able to end.
  const untilTap = useMemo(() => chosenPace().ms === Infinity, [moves]);
  const awaitsTap = Boolean(goOn) && !settled && verdict === "miss" && untilTap;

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
    if (awaitsTap) return goOn?.();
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

  const cards = view.cards.map((label, card) => shown.get(card) ?? label);
  /** @param {number} card */
  const faceAt = (card) => faceOf(cards[card], state, card);
  const latest = [...latestFaces(view).keys()];
  const turned = latest.filter((card) => /\w/.test(cards[card]));
  useEffect(() => {
    const last = view.history.at(-1);
    if (!goOn || !last || !readsAloud()) return;
    for (const card of cardsOf(last)) {
      if (turned.includes(card)) speak(faceAt(card));
    }
  }, [moves]);

  return html`
    <${Cards} cards=${cards} table=${state} chosen=${myTurn ? waiting : []}
      active=${myTurn} verdict=${settled ? "" : verdict} recalled=${recalled}
      onCard=${onCard} />
    ${awaitsTap && html`
      <button class="primary go-on" onClick=${goOn}>
        Tap to turn them back
      </button>`}
    ${goOn && ownFaces(state).length > 0 && html`
      <${Spotlight} state=${state} turned=${turned.map(faceAt)} />`}`;
}
