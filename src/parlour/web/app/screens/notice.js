// The one line over a game that says what is going on, and what to do next.
import { HAS_SERVER } from "../../net/host.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Dialog } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { GAMES } from "../games.js";
import { learnt, offersLesson } from "../lesson.js";
import { companyAt, share } from "../seats.js";
import { Line } from "./notice-line.js";
import { SlowNotice } from "./slow-notice.js";
import { SwitchButton } from "./switch.js";

const WAYS_BACK = [
  t(
    "Ask the host. Under Menu, Seats and Change, they can make a new link to " +
      "your seat, or to a bot’s.",
  ),
  t(
    "If you still have the device that you played on, tap your name on its " +
      "home page, and choose “Use another device”.",
  ),
  t(
    "If you are the host and have lost that device, whoever runs this server " +
      "can print you a new link with the command “parlour players”.",
  ),
];

/**
 * @param {import("./table.js").AtTable & {isSeated: boolean, isMyTurn: boolean,
 *   isApart: boolean,
 *   rematch: ReturnType<typeof import("../rematch.js").useRematch>}} props
 */
export function Notice(props) {
  const { state, places, others, isSure, connected, isSeated, rematch } = props;
  const { code, game, view, seat, resigned } = state;
  const [isDismissed, setDismissed] = useState(false);
  const dismiss = () => setDismissed(true);
  const hasMoved = view.history.some((step) => step.seat === seat);
  const hasLeft = seat !== null && resigned.includes(seat);
  useEffect(() => {
    if (hasMoved) learnt(game).set(true);
  }, [hasMoved]);

  if (rematch.isOn) {
    const action = isSeated ? t("Join") : t("Watch it");
    return html`
      <${Line} text=${t("A rematch has begun.")}>
        <a class="button primary" href="#${state.rematch}">
          ${hasLeft ? t("See it") : action}
        </a>
      <//>`;
  }
  /** @param {unknown} line What to show if a slow game has no news. */
  const orSlowNews = (line) =>
    props.isApart ? html`<${SlowNotice} ...${props}>${line}<//>` : line;
  if (state.status === "over") return orSlowNews(null);
  if (!isSure) return null;
  const toMove = others.find((other) => other.seat === view.turn);
  if (isSeated && toMove && !connected.includes(view.turn) && !props.isLeft) {
    const playHere = () => share(code, [...companyAt(code), toMove.player]);
    return html`
      <${Line} text=${t("{name} is away.", { name: toMove.player.name })}>
        <button onClick=${playHere}>${t("Play here")}</button>
      <//>`;
  }
  if (isDismissed) return null;
  if (!places.length && others.length) {
    return html`
      <${Line} text=${t("You are watching.")} onClose=${dismiss}>
        <${SwitchButton} player=${(toMove ?? others[0]).player} />
      <//>`;
  }
  if (!places.length) {
    return HAS_SERVER
      ? html`<${Watching} onClose=${dismiss} />`
      : html`<${Line} text=${t("You are watching.")} onClose=${dismiss} />`;
  }
  if (!isSeated) {
    // A screen that only shows the board never had a seat, and needs no word.
    const wasGivenAway = state.notices.some(({ what }) => what !== "declined");
    if (!hasLeft && !wasGivenAway) return null;
    const text = hasLeft
      ? t("You have left the game. A bot plays on, and you are watching.")
      : t("You have no seat, so you are watching.");
    return html`<${Line} text=${text} onClose=${dismiss} />`;
  }
  if (hasMoved || !offersLesson(game)) return orSlowNews(null);
  return orSlowNews(html`
    <${Line} text=${t("New to {title}?", { title: GAMES[game].title })}
      onClose=${() => learnt(game).set(true)}>
      <a class="button" href="#learn/${game}/${code}">
        ${t("2-minute lesson")}
      </a>
    <//>`);
}

/** @param {{onClose(): void}} props */
function Watching({ onClose }) {
  const [isAsking, setAsking] = useState(false);
  const help = html`
    <${Dialog} title=${t("Getting your seat back")}
      onClose=${() => setAsking(false)}>
      ${WAYS_BACK.map((way) => html`<p>${way}</p>`)}
    <//>`;
  return html`
    <${Line} text=${t("This table is full, so you are watching.")}
      onClose=${onClose}>
      <button onClick=${() => setAsking(true)}>${t("Lost a seat?")}</button>
    <//>
    ${isAsking && help}`;
}
