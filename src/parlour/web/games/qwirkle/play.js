// Qwirkle in play: the board, the rack and the buttons, wired together.
import { html, useMemo } from "../../ui/html.js";
import { Confetti } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Actions } from "./actions.js";
import { advice, prompt } from "./advice.js";
import { Board } from "./board.js";
import { MoveChips } from "./chips.js";
import { useDrag } from "./drag.js";
import { boardSize } from "./edge.js";
import { useKeys } from "./keys.js";
import { useHand } from "./order.js";
import { Rack } from "./rack.js";
import { readPlaced } from "./tile.js";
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
  const { view } = state;
  const [hand, reorder] = useHand(state);
  const turn = useTurn(props, hand);
  const tiles = useMemo(() => readPlaced(view.board.join(" ")), [view]);
  const recent = recentSteps(state);
  const seated = showHand && state.status === "playing";
  const { root, onTap, onCell } = useKeys(turn, seated ? hand : []);
  const drag = useDrag(hand.length, {
    onMove({ held, place }) {
      if (place === null) turn.lift(held);
      else if (hand[place].id !== held.id) reorder(held.id, place);
    },
    onDrop: (held, cell) =>
      cell ? turn.drop(cell, held) : turn.takeBack(held.id),
  });

  const blank = !tiles.length && !turn.picked.length && !turn.staged.length;
  const building = turn.staged.length > 0;
  return html`
    <div class="qwirkle" ref=${root}>
      <${Board} tiles=${tiles} ringed=${recent} staged=${turn.staged}
        size=${boardSize(view)} bag=${view.bag_size} drag=${drag}
        targets=${turn.spotsFor(drag.carried?.held ?? turn.inHand[0])}
        frame=${building ? turn.next : turn.opening} onCell=${onCell}
        advice=${advice(turn, view)}
        chips=${html`<${MoveChips} state=${state} steps=${recent} />`}>
        ${blank && html`<p class="prompt">${prompt(myTurn, turn)}</p>`}
        ${!settled && view.last_qwirkles > 0 && html`
          <div class="cheer" aria-hidden="true">
            <${Confetti} /><b>${t("Qwirkle!")}</b>
          </div>`}
      <//>
      ${seated && html`
        <div class="tray row">
          <${Rack} hand=${hand} turn=${turn} drag=${drag} onTap=${onTap}
            busy=${turn.busy || (myTurn && !turn.guide)} onReorder=${reorder} />
          <${Actions} turn=${turn} view=${view} hints=${state.hints} />
        </div>`}
    </div>`;
}
