// A list of games, told apart by their opponents, their scores and their dates.
import { html } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { Problem } from "../../ui/widgets.js";
import { listed, t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";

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

/** Whether the player has a seat that is still in play. @param {Listed} _ */
const isInPlay = ({ seat, resigned }) =>
  seat !== null && !resigned.includes(seat);

/** @param {Listed} table */
export const waitsForMe = (table) =>
  isInPlay(table) &&
  table.turn === table.seat &&
  !table.sheet &&
  !table.isLoose;

/** @param {Listed} table */
function opponents({ players, seat }) {
  const others = players.flatMap((p, n) => (n === seat ? [] : (p.name ?? [])));
  const names = listed(others);
  if (names) return seat === null ? names : t("With {names}", { names });
  return players.length > 1 ? t("Nobody yet") : t("On your own");
}

/** How a game stands, with the player's own score first. */
function standing(/** @type {Listed} */ table) {
  const { status, seat, winners, resigned, declined, ending, scores } = table;
  if (status === "waiting") return t("Not started");
  if (ending === "closed") return t("Closed by its host");
  const others = scores.filter((_, n) => n !== seat);
  const score = (seat === null ? others : [scores[seat], ...others]).join("–");
  const isVoid = ending === "resigned" && declined.length === resigned.length;
  if (isVoid || declined.includes(seat ?? -1)) return t("Declined");
  if (resigned.includes(seat ?? -1)) return t("Resigned {score}", { score });
  if (status === "playing") return score;
  if (seat === null || !others.length) return t("Finished {score}", { score });
  if (!winners.includes(seat)) return t("Lost {score}", { score });
  return winners.length > 1
    ? t("Drew {score}", { score })
    : t("Won {score}", { score });
}

/** @param {{table: Listed, onQuit(): void}} props */
function Row({ table, onQuit }) {
  const { code, status, kept, at, sheet, host, isLoose } = table;
  const { title } = GAMES[table.game];
  const facts = [
    sheet ? t("{title} score sheet", { title }) : title,
    standing(table),
    at > 0 && when(at),
    !kept && t("only the result is kept"),
  ];
  const words = html`
    <span class="grow">
      <b>${opponents(table)}</b>
      <small>${facts.filter(Boolean).join(" · ")}</small>
    </span>`;
  if (!kept) return html`<li>${words}</li>`;
  const canQuit =
    status !== "over" &&
    !isLoose &&
    (isInPlay(table) || (host && (sheet || status === "waiting")));
  const tag = isLoose ? t("Whose seat?") : waitsForMe(table) && t("Your turn");
  const quit = html`
    <${IconButton} name="close" label=${t("Leave {code}", { code })}
      onClick=${onQuit} />`;
  return html`
    <li>
      <a class="resume" href="#${sheet ? "sheet/" : ""}${code}">
        ${words}
        ${tag && html`<span class="tag">${tag}</span>`}
        ${!canQuit && html`<${Icon} name="next" />`}
      </a>
      ${canQuit && quit}
    </li>`;
}

/** @param {{games: Listed[], onChange(): void}} props */
export function GameList({ games, onChange }) {
  const { run, problem } = useWrite();
  /** @param {Listed} table */
  async function quit(table) {
    await (await import("./quit.js")).askToQuitListed(table);
    onChange();
  }
  const rows = games.map(
    (table) => html`
      <${Row} key=${table.code} table=${table}
        onQuit=${() => run(() => quit(table))} />`,
  );
  return html`<ul class="list">${rows}</ul><${Problem} message=${problem} />`;
}
