// One game in a list, told apart by its opponents, its score and its date.
import { html, listed } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { GAMES } from "../games.js";
import { wasDeclined } from "./outcome.js";

/** @typedef {import("../listing.js").Listed} Listed */

/** "14:05" today, and "3 May" before. @param {number} seconds */
export function when(seconds) {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  if (then.toDateString() === now.toDateString()) {
    return then.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  }
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString([], { day: "numeric", month: "short", year });
}

/** @param {Listed} table */
export const isMyTurn = ({ turn, seat, resigned }) =>
  seat !== null && turn === seat && !resigned.includes(seat);

/** @param {Listed} table */
function opponents({ players, seat, status }) {
  const others = players.flatMap((p, n) => (n === seat ? [] : (p.name ?? [])));
  if (!others.length)
    return status === "waiting" ? "Nobody yet" : "On your own";
  return seat === null ? listed(others) : `With ${listed(others)}`;
}

/** The scores, with the player's own first. @param {Listed} table */
function score({ scores, seat }) {
  const others = scores.filter((_, n) => n !== seat);
  return (seat === null ? others : [scores[seat], ...others]).join("–");
}

/** @param {Listed} table */
function verdict(table) {
  const { status, seat, winners, resigned, declined, players } = table;
  if (status === "waiting") return "Not started";
  if (wasDeclined(table)) return "Declined";
  if (seat !== null && declined.includes(seat)) return "Declined";
  if (seat !== null && resigned.includes(seat)) return "Resigned";
  if (status === "playing") return "";
  if (seat === null || players.length === 1) return "Finished";
  if (!winners.includes(seat)) return "Lost";
  return winners.length > 1 ? "Drew" : "Won";
}

/** @param {{table: Listed, children?: unknown}} props */
export function GameRow({ table, children }) {
  const { code, game, status, kept, at, sheet } = table;
  const result = [verdict(table), status !== "waiting" && score(table)];
  const facts = [
    GAMES[game].title + (sheet ? " score sheet" : ""),
    result.filter(Boolean).join(" "),
    at > 0 && when(at),
    !kept && "only the result is kept",
  ];
  const words = html`
    <span class="grow">
      <b>${opponents(table)}</b>
      <small>${facts.filter(Boolean).join(" · ")}</small>
    </span>`;
  const link = html`
    <a class="resume" href="#${sheet ? "sheet/" : ""}${code}">
      ${words}
      ${isMyTurn(table) && html`<span class="tag">Your turn</span>`}
      ${!children && html`<${Icon} name="next" />`}
    </a>`;
  return html`<li>${kept ? link : words}${children}</li>`;
}
