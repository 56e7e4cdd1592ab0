// Pairs in play: turning taps into moves, and showing what each turn found.
import { useRead } from "../../net/read.js";
import { html, useEffect, useRef, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { Cards, HIDDEN } from "./board.js";
import { faceOf } from "./faces.js";
import { hold, leastMs } from "./pace.js";
import { usePhotos } from "./photos.js";
import { readsAloud, speak } from "./speech.js";
import { Spotlight } from "./spotlight.js";
import { CARDS_A_TURN, facesIn, latestFaces } from "./steps.js";

/**
 * Return the cards that were tapped and have not turned yet, and what takes a
 * tap. Taps wait here, so that a quick second one is not lost on the way.
 * @param {PlayProps<PairsView>} props
 */
function useChoice({ state: { view }, myTurn, showHand, ask, play }) {
  const guided = useRead((myTurn || showHand) && (() => ask("guide")), []);
  const guide = guided.latest?.guide;
  const size = guide && "cards_a_move" in guide ? guide.cards_a_move : 0;
  const [taps, setTaps] = useState(/** @type {number[]} */ ([]));
  const sentAt = useRef(-1);
  const moves = view.history.length;
  const isDown = (/** @type {number} */ card) => view.cards[card] === HIDDEN;
  const chosen = myTurn ? taps.filter(isDown) : [];

  useEffect(() => {
    if (!myTurn) return setTaps((old) => (old.length ? [] : old));
    if (!size || chosen.length < size || sentAt.current === moves) return;
    sentAt.current = moves;
    play(`flip ${chosen.slice(0, size).join(" ")}`).then((accepted) => {
      if (accepted || sentAt.current !== moves) return;
      sentAt.current = -1;
      setTaps([]);
    });
  }, [taps, moves, myTurn, size]);

  /** @param {number} card */
  function choose(card) {
    if (!myTurn || !isDown(card)) return;
    const up = view.cards.filter((label) => /\w/.test(label)).length;
    setTaps((old) => {
      const down = old.filter(isDown);
      // A first card that waits for its second is not yet played.
      if (down.includes(card)) return down.length < size ? [] : old;
      return down.length + up < CARDS_A_TURN ? [...down, card] : old;
    });
  }
  return { chosen, choose };
}

/**
 * Return what the board is to show of the latest turn, and how to play on.
 * @param {PlayProps<PairsView>} props
 * @param {number | null} tapAfterMs When a tap may end the showing of the
 *   latest move, if one may.
 */
export function useTurn(props, tapAfterMs) {
  const { state, settled, myTurn, goOn } = props;
  const { view } = state;
  const moves = view.history.length;
  const { chosen, choose } = useChoice(props);
  const latest = latestFaces(view);
  const cards = view.cards.map(
    (lies, n) => (!settled && latest.get(n)) || lies,
  );
  const turned = [...latest.keys()].filter((card) => /\w/.test(cards[card]));
  const verdict = view.history.at(-1)?.points ? "match" : "miss";
  /** @param {number} card */
  const faceAt = (card) => faceOf(cards[card], state, card);

  // A tap that comes too soon was meant for the miss before, or for a card.
  const [seen, setSeen] = useState(-1);
  const awaitsTap = !settled && seen === moves;
  useEffect(() => {
    if (tapAfterMs === null) return;
    const timer = setTimeout(() => setSeen(moves), tapAfterMs);
    return () => clearTimeout(timer);
  }, [moves]);

  useEffect(() => {
    if (!goOn || !readsAloud.value) return;
    const fresh = facesIn(view.history.slice(-1));
    for (const card of turned) if (fresh.has(card)) speak(faceAt(card));
  }, [moves]);

  const photos = usePhotos(state);
  const board = {
    cards,
    table: state,
    chosen,
    turned,
    active: myTurn,
    verdict: settled ? "" : verdict,
    photos,
    onCard: (awaitsTap && goOn) || choose,
  };
  return { board, faces: turned.map(faceAt), awaitsTap };
}

/** @param {PlayProps<PairsView> & {recalled?: Map<number, string>}} props */
export function Play(props) {
  const { state, goOn, recalled } = props;
  const tapAfterMs = hold(state)?.ms === Infinity ? leastMs(state) : null;
  const { board, faces, awaitsTap } = useTurn(props, tapAfterMs);
  const button = html`
    <button class="primary go-on" onClick=${goOn}>
      ${t("Tap to turn them back")}
    </button>`;
  const large = html`
    <${Spotlight} state=${state} photos=${board.photos} turned=${faces} />`;
  return html`
    <${Cards} ...${board} recalled=${recalled} />
    ${awaitsTap && button} ${goOn && state.deck && large}`;
}
