// Qwirkle in play: the board, the rack and the buttons, wired together.
import { html, useMemo, useRef, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Confetti } from "../../ui/widgets.js";
import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { useKeys } from "./keys.js";
import { Rack, useHand } from "./rack.js";
import { cellKey, readPlaced } from "./tile.js";
import { useTurn } from "./turn.js";

/** The moves since this seat's last, or the last round. @param {State} state */
function recentSteps({ view, players, seat }) {
  const round = view.history.slice(-players.length);
  const mine = round.findIndex((step) => step.seat === seat);
  return mine < round.length - 1 ? round.slice(mine + 1) : round.slice(-1);
}

/** @param {PlayProps<QwirkleView>} props */
export function Play(props) {
  const { state, settled, myTurn, showHand } = props;
  const { view, players } = state;
  const [hand, reorder] = useHand(view.hand, state.seat);
  const turn = useTurn(props, hand);
  const [hover, setHover] = useState(/** @type {Point | null} */ (null));
  const finder = useRef(
    /** @type {((at: Point) => Cell | null) | null} */ (null),
  );
  const tiles = useMemo(() => readPlaced(view.board.join(" ")), [view]);
  const recent = recentSteps(state);
  const marks = new Map(
    recent.flatMap(({ move, seat }) =>
      readPlaced(move).map((placed) => [cellKey(placed), seat]),
    ),
  );
  const seated = showHand && state.status === "playing";
  const { root, focus } = useKeys(turn, seated ? hand : [], tap);

  /** @param {Held} held @param {boolean} byKey */
  function tap(held, byKey) {
    turn.tap(held);
    if (byKey) focus(".target");
  }

  /** @param {Cell} cell @param {boolean} byKey */
  function onCell(cell, byKey) {
    turn.put(cell);
    if (byKey) focus(".slot:not(.away, .misfit)", ".actions .primary");
  }

  /** @param {Held} held @param {Point | null} at */
  function onDrag(held, at) {
    if (at) turn.lift(held);
    setHover(at);
  }

  /** @param {Held} held @param {Point} at */
  function onDrop(held, at) {
    const cell = finder.current?.(at);
    if (cell) turn.put(cell, held);
  }

  return html`
    <div class="qwirkle" ref=${root}>
      <${Board} tiles=${tiles} marks=${marks} staged=${turn.staged}
        targets=${turn.targets} hover=${hover} finder=${finder}
        frame=${turn.staged.length && tiles.length ? turn.next : turn.opening}
        onCell=${onCell}>
        <ul class="chips" aria-label="The bag and the latest moves">
          <li class="chip">
            <${Icon} name="bag" /><b>${view.bag_size}</b>
            <span class="unseen">in the bag</span>
          </li>
          ${recent.map(({ seat, move, points }) => html`
              <li class="chip seat-${seat}">
                <i /><span>${players[seat].name}</span>
                <b>${points ? `+${points}` : brief(move)}</b>
              </li>`)}
          </ul>
        ${!tiles.length && !turn.picked.length && !turn.staged.length && html`
          <p class="prompt">${prompt(myTurn, turn.opening.length)}</p>`}
        ${!settled && html`
          <div class="cheer" aria-hidden="true">
            <${Confetti} /><b>Qwirkle!</b>
          </div>`}
      <//>
      ${seated && html`
        <div class="tray">
          <${Rack} hand=${hand} picked=${turn.picked} fits=${turn.fits}
            staged=${turn.staged.map(({ id }) => id)} onTap=${tap}
            busy=${turn.busy || (myTurn && !turn.guide)}
            onDrag=${onDrag} onDrop=${onDrop} onReorder=${reorder} />
          <${Actions} turn=${turn} hints=${state.hints} />
        </div>`}
    </div>`;
}

/** "swapped 2" or "passed". @param {string} move */
export const brief = (move) =>
  move.replace("replace", "swapped").replace("pass", "passed");

/** @param {boolean} myTurn @param {number} size */
function prompt(myTurn, size) {
  if (!myTurn) return "Waiting for the first tiles";
  return size > 1
    ? `Open with your largest set: ${size} tiles of one colour or one shape.`
    : "Tap a tile, then tap the spot where it goes.";
}
