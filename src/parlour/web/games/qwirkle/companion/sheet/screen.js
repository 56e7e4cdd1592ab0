// A score sheet, for its keeper or for someone who watches.
import { showCode } from "../../../../app/codes.js";
import { Page } from "../../../../app/screens/frame.js";
import { JoinForm } from "../../../../app/screens/join.js";
import { useAwake } from "../../../../ui/awake.js";
import { counted, html, useEffect, useState } from "../../../../ui/html.js";
import { IconButton } from "../../../../ui/icons.js";
import { readPlaced } from "../../tile.js";
import { useEntering } from "../entering.js";
import { Frame } from "../frame.js";
import { inWords } from "../picker.js";
import { useAdvising } from "./advising.js";
import { SheetBoard } from "./board.js";
import { useFollowing } from "./following.js";
import { Keypad } from "./keypad.js";
import { Ledger, misfitInWords, Totals, TurnDialog } from "./ledger.js";
import { Menu } from "./menu.js";
import { Result } from "./result.js";
import { isAboutTheHand, TileTray } from "./tile-tray.js";
import { before, outcome } from "./turns.js";
import { NEW_TURN, useWriting } from "./writing.js";

/** @typedef {import("./following.js").Seen} Seen */

/** @param {{code: string}} props */
export function Sheet({ code }) {
  const { seen, take, trouble, isGone } = useFollowing(code);
  if (isGone) {
    return html`
      <${Page} title="No such sheet">
        <p>No sheet has the code ${code}. It is mistyped, or was removed.</p>
        <${JoinForm} initial=${showCode(code)} />
      <//>`;
  }
  if (!seen) {
    return html`
      <${Page} title="Finding the sheet"><p role="status">${trouble}</p><//>`;
  }
  return html`<${OpenSheet} seen=${seen} take=${take} trouble=${trouble} />`;
}

/** @param {{seen: Seen, take(seen: Seen): void, trouble: string}} props */
function OpenSheet({ seen, take, trouble }) {
  const writing = useWriting(seen, take);
  const { state, edit, send } = writing;
  const { token } = seen;
  // Another screen may have undone the turn that was being corrected.
  const isLost = (writing.draft.index ?? -1) >= state.turns.length;
  const draft = isLost ? NEW_TURN : writing.draft;
  useEffect(() => {
    if (isLost) edit(NEW_TURN);
  }, [isLost]);
  const { index } = draft;
  const now = before(state, index);
  const name = state.names[now.seat];
  const isOver = state.status === "over" && index === null;
  const inTiles = now.counts !== null && !draft.inPoints;

  const [menu, setMenu] = useState("");
  const [opened, open] = useState(/** @type {number | null} */ (null));
  const [showsTurns, showTurns] = useState(false);
  const advising = useAdvising(state, token, draft, writing);
  const isEntering = state.keeper && inTiles && !isOver && !advising.tray;
  const entering = useEntering({
    path: `sheets/${state.code}/preview`,
    body: isEntering ? { index } : null,
    token,
    about: state.revision,
    lying: now.tiles,
    staged: draft.staged,
    onChange: (staged) => writing.isBlocked || edit({ staged }),
  });
  useAwake(!state.keeper && !isOver);
  useEffect(() => {
    // A watcher's hand was for the turn that has just been played.
    if (!state.keeper && draft.hand.length) edit(NEW_TURN);
  }, [state.revision]);

  /** @param {number} which @param {"correct" | "insert" | "remove"} how */
  function mend(which, how) {
    const { move, hand } = state.turns[which];
    const inPoints = move.startsWith("score");
    const begun = { ...NEW_TURN, index: which, inPoints, insert: false };
    if (how === "remove") send("remove", { index: which });
    else if (how === "insert") edit({ ...begun, insert: true });
    else edit({ ...begun, staged: readPlaced(move), hand });
    open(null);
    showTurns(false);
  }
  const canWrite = state.keeper && !writing.waiting;

  let title = isOver ? outcome(state) : `${name}’s turn`;
  if (index !== null) {
    title = `${draft.insert ? "Add" : "Correct"} turn ${index + 1}`;
  }
  const steps = html`
    <${IconButton} name="undo" label="Undo" onClick=${() => send("undo")}
      disabled=${!canWrite || !state.can_undo} />
    <${IconButton} name="redo" label="Redo" onClick=${() => send("redo")}
      disabled=${!canWrite || !state.can_redo} />`;
  const cancel = html`
    <button class="quiet" onClick=${() => edit(NEW_TURN)}>Cancel</button>`;
  const tools = html`
    ${state.keeper && (index === null ? steps : cancel)}
    <${IconButton} name="menu" label="Menu"
      onClick=${() => setMenu("Sheet")} />`;

  function tray() {
    if (advising.tray) return advising.tray;
    const onClaim = () => setMenu("Seats");
    if (isOver) {
      return html`
        <${Result} state=${state} token=${token} onClaim=${onClaim} />`;
    }
    if (!state.keeper) {
      const claim = html`<button onClick=${onClaim}>Claim my seat</button>`;
      const advice = html`<button onClick=${advising.open}>Advice</button>`;
      const isOwn = state.seat === state.turn;
      return html`
        <div class="buttons">
          ${state.seat === null && claim}${inTiles && isOwn && advice}
        </div>`;
    }
    if (inTiles) {
      return html`
        <${TileTray} name=${name} counts=${now.counts}
          isOpening=${!now.tiles.length} entering=${entering}
          writing=${writing} advising=${advising} />`;
    }
    const back = html`
      <button class="quiet" onClick=${() => edit({ inPoints: false })}>
        Use tiles for this turn instead
      </button>`;
    return html`
      ${now.counts && back}
      <${Keypad} state=${state} name=${name} digits=${draft.digits}
        onWrite=${writing.write} disabled=${writing.isBlocked}
        onType=${(/** @type {string} */ digits) => edit({ digits })} />`;
  }

  const hasBoard = inTiles && !(showsTurns && !advising.tray);
  const board = html`
    <${SheetBoard} now=${now} names=${state.names} entering=${entering.board}
      ghosts=${advising.ghosts} onTurns=${() => showTurns(true)} />`;
  const toBoard = html`
    <button class="to-board" onClick=${() => showTurns(false)}>
      Back to the board
    </button>`;
  const turn = html`
    <${TurnDialog} state=${state} index=${opened} onClose=${() => open(null)}
      onMend=${canWrite && mend} />`;
  const options = html`
    <${Menu} state=${state} token=${token} take=${take} tab=${menu}
      writing=${writing} onClose=${() => setMenu("")} />`;
  const kind = [
    "scoring",
    hasBoard ? "with-board" : "",
    hasBoard && state.keeper && !isOver ? "in-tiles" : "",
    state.keeper ? "" : "watched",
  ];
  return html`
    <${Frame} kind=${kind.join(" ")} title=${title} tools=${tools}
      version=${state.revision}>
      <${Totals} state=${state} lit=${isOver ? state.winners : [now.seat]} />
      <${Notices} writing=${writing} trouble=${writing.trouble || trouble}
        onOpen=${open} />
      ${hasBoard && board}
      <${Ledger} state=${state} current=${index} onOpen=${open}
        hint=${state.keeper ? "Tap a turn to correct it." : ""} />
      <div class="desk">
        ${inTiles && !hasBoard ? toBoard : tray()}${hasBoard && entering.picker}
      </div>
      ${advising.dialog}
      ${opened !== null && state.turns[opened] && turn}
      ${menu && options}
    <//>`;
}

/**
 * @param {{writing: ReturnType<typeof useWriting>, trouble: string,
 *   onOpen(index: number): void}} props
 */
function Notices({ writing, trouble, onOpen }) {
  const { state, draft, waiting, refusal } = writing;
  const misfits = state.turns.flatMap(({ problem }, n) => (problem ? [n] : []));
  const [first] = misfits;
  let notice = null;
  if (trouble) {
    const kept =
      `${counted(waiting, "change")} will be sent when it is back. ` +
      "Corrections wait until then.";
    notice = html`<p>${trouble} ${waiting > 0 && kept}</p>`;
  } else if (refusal.message && !isAboutTheHand(writing)) {
    notice = html`<p>${inWords(refusal.message)}</p>`;
  } else if (misfits.length && draft.index === null) {
    const more = misfits.length > 1 && ` ${misfits.length - 1} more after it.`;
    notice = html`
      <p>${misfitInWords(first, state.turns[first].problem ?? "")}${more}</p>
      <button onClick=${() => onOpen(first)}>Show</button>`;
  }
  return html`<div class="alerts" role="alert">${notice}</div>`;
}
