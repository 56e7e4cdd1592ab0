// A score sheet, for its keeper or for someone who watches.

import { readCode, showCode } from "../../../../app/codes.js";
import { activePlayer, mayMake } from "../../../../app/players.js";
import { Loading, Message } from "../../../../app/screens/frame.js";
import { JoinForm } from "../../../../app/screens/join.js";
import { SwitchButton, useOwner } from "../../../../app/screens/switch.js";
import { NOBODY } from "../../../../app/seats.js";
import {
  get,
  trouble as lastTrouble,
  NOT_FOUND,
  nullIf,
} from "../../../../net/client.js";
import { HAS_SERVER } from "../../../../net/host.js";
import { follow } from "../../../../net/live.js";
import { useRead } from "../../../../net/read.js";
import { lastAnswer, openingAt } from "../../../../store/outbox.js";
import { fromHere } from "../../../../ui/address.js";
import { useAwake } from "../../../../ui/awake.js";
import { html, reason, useEffect, useState } from "../../../../ui/html.js";
import { Icon, IconButton } from "../../../../ui/icons.js";
import { ignoreSecondTap } from "../../../../ui/taps.js";
import { t } from "../../../../ui/words.js";
import { effect, untracked } from "../../../../vendor/signals.js";
import { Board } from "../../board.js";
import { HandChips } from "../../chips.js";
import { lineOutlines, useEntering } from "../entering.js";
import { Frame } from "../frame.js";
import { useAdvising } from "./advising.js";
import { BEGUN, blankSheet } from "./blank.js";
import { Keypad } from "./keypad.js";
import { Ledger, Totals, TurnDialog } from "./ledger.js";
import { Menu } from "./menu.js";
import { Notices, Unsaved } from "./notices.js";
import { Result } from "./result.js";
import { TileTray } from "./tile-tray.js";
import { before, outcome } from "./turns.js";
import {
  draftsOn,
  keptSheet,
  openSheet,
  sheetsAtHand,
  unsentTo,
} from "./writing.js";

// A network that hangs takes far longer than this to be given up on.
const KEPT_AFTER_MS = 1500;

/** Follow a sheet as a player. @param {string} code @param {string} token */
function useFollowing(code, token) {
  const none = /** @type {SheetState | null} */ (null);
  const [seen, setSeen] = useState({ token, state: none });
  const [trouble, setTrouble] = useState("");
  const [isGone, setGone] = useState(false);
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), KEPT_AFTER_MS);
    /** @type {Line<SheetState>} */
    const line = follow(`sheets/${code}`, token || null, {
      onState(state) {
        setSeen({ token, state });
        if (state.keeper) keptSheet(token).set(state);
      },
      onTrouble: (error) => setTrouble(error ? reason(error) : ""),
      onRefused: (status) => setGone(status === NOT_FOUND),
    });
    line.poll();
    // An answer must be shown before its change leaves the outbox.
    const old = lastAnswer(token).value;
    const stop = effect(() => {
      const answer = lastAnswer(token).value;
      const isNews = answer !== old && answer?.code === code;
      if (isNews) untracked(() => line.take(answer));
    });
    return () => {
      clearTimeout(timer);
      stop();
      line.stop();
    };
  }, [token]);
  const fallback =
    (trouble || isLate) && sheetsAtHand(token).find((s) => s.code === code);
  const state = (seen.token === token && seen.state) || fallback;
  return { state, isGone, trouble };
}

/** @param {{code: string, rest?: string}} props */
export const SheetScreen = ({ code, rest }) =>
  code === BEGUN
    ? html`<${BegunSheet} code=${`${code}/${rest}`} />`
    : html`<${ServedSheet} code=${code} />`;

/**
 * A sheet that was begun offline, until the server has all of it.
 * @param {{code: string}} props
 */
function BegunSheet({ code }) {
  const token = activePlayer()?.token ?? NOBODY;
  const opening = openingAt(token, `#sheet/${code}`);
  const made = !unsentTo(code, token).length && opening?.made;
  const [menu, setMenu] = useState("");
  const { data, problem } = useRead(
    made
      ? () =>
          get("sheets/{code}", { code: made, token })
            .catch(nullIf(NOT_FOUND))
            .then((state) => ({ state }))
      : null,
    [made],
  );
  useEffect(() => {
    if (!data || !made) return;
    if (data.state) keptSheet(token).set(data.state);
    const drafts = draftsOn(code, NOBODY);
    draftsOn(made, token).update((own) => ({ ...own, ...drafts.value }));
    drafts.set(null);
    fromHere().replace(`#sheet/${made}`);
  }, [data]);
  if (!opening) {
    const text = t(
      "This sheet was begun on another device or by another player. Once it " +
        "is saved, it is among that player’s games.",
    );
    return html`<${Message} title=${t("No such sheet")} text=${text} />`;
  }
  return html`
    <${OpenSheet} known=${blankSheet(opening)} token=${token} menu=${menu}
      trouble=${problem || lastTrouble.value?.message} setMenu=${setMenu} />`;
}

/** @param {{code: string}} props */
function ServedSheet(props) {
  const [code, token] = [readCode(props.code), activePlayer()?.token ?? ""];
  const { state, trouble, isGone } = useFollowing(code, token);
  // The menu stays open when claiming a seat makes a player.
  const [menu, setMenu] = useState("");
  if (isGone) {
    const gone = HAS_SERVER
      ? t("No sheet has the code {code}. It is mistyped, or was removed.", {
          code,
        })
      : t("That sheet is not on this device.");
    return html`
      <${Message} title=${t("No such sheet")} text=${gone}>
        <${Unsaved} changes=${unsentTo(code, token)} token=${token} />
        <${JoinForm} initial=${showCode(code)} />
      <//>`;
  }
  if (!state) return html`<${Loading} problem=${trouble} />`;
  return html`
    <${OpenSheet} key=${token} known=${state} token=${token} trouble=${trouble}
      menu=${menu} setMenu=${setMenu} />`;
}

/**
 * @param {{known: SheetState, token: string, trouble: string, menu: string,
 *   setMenu(tab: string): void}} props
 */
function OpenSheet({ known, token, trouble, menu, setMenu }) {
  const sheet = openSheet(known, token);
  const { state, draft, edit, send } = sheet;
  const { code, keeper, next } = state;
  const { index } = draft;
  const now = before(state, index);
  const name = state.names[now.seat];
  const isOver = state.status === "over" && index === null;
  const inTiles = now.counts !== null && !draft.inPoints;

  const [opened, open] = useState(/** @type {number | null} */ (null));
  const [showsTurns, showTurns] = useState(false);
  const advising = useAdvising(sheet);
  const entering = useEntering({
    path: "sheets/{code}/preview",
    call: { code, token },
    body: keeper && inTiles && !isOver && !advising.tray ? { index } : null,
    about: state.revision,
    waits: sheet.isAhead,
    lying: now.tiles,
    staged: draft.staged,
    onChange: (staged) => edit({ staged }),
  });
  const owner = useOwner(
    !keeper &&
      (async ({ token }) =>
        (await get("sheets/{code}", { code, token }))?.keeper),
    [code],
  );
  useAwake(!keeper && !isOver);
  // Whoever comes once the next game has begun is here to see this one.
  const [nextAtFirst] = useState(next);
  useEffect(() => {
    if (!keeper && next !== nextAtFirst) fromHere().go(`#sheet/${next}`);
  }, [next]);

  /** @type {typeof sheet.mend} */
  function mend(which, how) {
    sheet.mend(which, how);
    open(null);
    showTurns(false);
  }

  let title = isOver ? outcome(state) : t("{name}’s turn", { name });
  if (index !== null) {
    const number = index + 1;
    title = draft.insert
      ? t("Add turn {number}", { number })
      : t("Correct turn {number}", { number });
  }
  /** @param {"undo" | "redo"} way */
  const step = (way) => (/** @type {MouseEvent} */ click) => {
    ignoreSecondTap(click);
    send(`sheets/{code}/${way}`);
  };
  const steps = html`
    <${IconButton} name="undo" label=${t("Undo")} disabled=${!state.can_undo}
      onClick=${step("undo")} />
    <${IconButton} name="redo" label=${t("Redo")} disabled=${!state.can_redo}
      onClick=${step("redo")} />`;
  const cancel = html`
    <button class="quiet" onClick=${sheet.cancel}>${t("Cancel")}</button>`;
  const tools = html`
    ${keeper && (index === null ? steps : cancel)}
    <${IconButton} name="menu" label=${t("Menu")}
      onClick=${() => setMenu("sheet")} />`;

  // Someone who only watches may be one of the players, or even the keeper.
  const claim = html`
    <button onClick=${() => setMenu("seats")}>${t("Claim my seat")}</button>`;
  const offers = html`
    ${owner && html`<${SwitchButton} player=${owner} />`}
    ${state.seat === null && claim}`;
  const hasBoard = inTiles && !(showsTurns && !advising.tray);
  function tray() {
    if (advising.tray) return advising.tray;
    if (isOver) return html`<${Result} sheet=${sheet}>${offers}<//>`;
    if (!keeper) {
      const advice = html`
        <button onClick=${advising.open}>${t("Advice")}</button>`;
      const isOwn = inTiles && state.seat === state.turn && mayMake();
      return html`<div class="buttons">${offers}${isOwn && advice}</div>`;
    }
    if (!inTiles) return html`<${Keypad} sheet=${sheet} now=${now} />`;
    return html`
      <${TileTray} sheet=${sheet} now=${now} entering=${entering}
        advising=${advising} isCutOff=${Boolean(delay)} />`;
  }

  const delay = sheet.waiting[0]?.problem || trouble;
  const board = html`
    <${SheetBoard} now=${now} names=${state.names} entering=${entering.board}
      ghosts=${advising.ghosts} onTurns=${() => showTurns(true)} />`;
  const toBoard = html`
    <button onClick=${() => showTurns(false)}>
      ${t("Back to the board")}
    </button>`;
  const turn = html`
    <${TurnDialog} state=${state} index=${opened} onClose=${() => open(null)}
      onMend=${keeper && mend} />`;
  const kind = /* data */ [
    "scoring",
    hasBoard ? "with-board" : keeper ? "" : "watched",
    hasBoard && keeper && !isOver ? "in-tiles" : "",
  ].join(" ");
  return html`
    <${Frame} kind=${kind} title=${title} tools=${tools}
      version=${known.revision}>
      <${Totals} state=${state} lit=${isOver ? state.winners : [now.seat]} />
      <${Notices} sheet=${sheet} delay=${delay} onOpen=${open} />
      ${hasBoard && board}
      <${Ledger} state=${state} current=${index} onOpen=${open} />
      <div class="desk stack">
        ${inTiles && !hasBoard ? toBoard : tray()}${hasBoard && entering.picker}
      </div>
      ${advising.dialog}
      ${opened !== null && state.turns[opened] && turn}
      ${menu && html`<${Menu} sheet=${sheet} tab=${menu} onTab=${setMenu} />`}
    <//>`;
}

/**
 * The tiles so far, the latest turn and the count of the bag.
 * @param {{now: SheetMoment, names: string[], ghosts: Placed[],
 *   entering: ReturnType<typeof useEntering>["board"], onTurns(): void}} props
 */
function SheetBoard({ now, names, entering, ghosts, onTurns }) {
  const { tiles, earlier, counts } = now;
  const last = earlier.at(-1);
  const ringed = last && !last.problem ? [last] : [];
  const isBusy = ghosts.length > 0 || Boolean(entering?.frame.length);
  const counted = isBusy ? [] : lineOutlines(last?.lines ?? []);
  const outlines = [...counted, ...(entering?.outlines ?? [])];
  const chips = html`
    <button class="quiet to-turns" onClick=${onTurns}>
      <${Icon} name="list" />${t("Turns")}
    </button>
    <${HandChips} names=${names} view=${counts} />`;
  return html`
    <${Board} closeUp=${ghosts} ...${entering} tiles=${tiles} ringed=${ringed}
      ghosts=${ghosts} outlines=${outlines} chips=${chips}
      bag=${counts?.bag_size} />`;
}
