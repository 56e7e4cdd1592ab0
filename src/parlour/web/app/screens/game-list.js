// A list of games, told apart by their opponents, their scores and their dates.
import { html } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { Problem } from "../../ui/widgets.js";
import { listed, t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { activePlayer } from "../players.js";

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

/** Whether a table keeps a seat for the active player. */
export const isInvited = (
  /** @type {{invited: Listed["invited"]}} */ { invited },
) => invited.some(({ id }) => id === activePlayer()?.id);

/** @param {Listed} table */
const isMyTurn = (table) =>
  isInPlay(table) &&
  table.turn === table.seat &&
  !table.sheet &&
  !table.isLoose;

/** @param {Listed} table */
export const waitsForMe = (table) => isMyTurn(table) || isInvited(table);

/** @param {Listed} table */
function opponents(table) {
  const { players, seat, invited } = table;
  const others = players.flatMap((p, n) => (n === seat ? [] : (p.name ?? [])));
  const asked = invited.filter(({ id }) => id !== activePlayer()?.id);
  const names = listed([...others, ...asked.map(({ name }) => name)]);
  const isOnlooker = seat === null && !isInvited(table);
  if (names) return isOnlooker ? names : t("With {names}", { names });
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
  let tag = isMyTurn(table) && t("Your turn");
  if (isInvited(table)) tag = t("Invitation");
  if (isLoose) tag = t("Whose seat?");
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
