// A table of teams: taking their seats, and following the game.
import { Loading, Message } from "../../../app/screens/frame.js";
import { seatTeams, teamTableAt } from "../../../app/teams.js";
import { mayPass } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { useTable } from "../../../net/table.js";
import { fromHere } from "../../../ui/address.js";
import { html, useLayoutEffect, useState } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { roomHold } from "../pace.js";
import { Room } from "./room.js";

/** @typedef {import("../../../app/teams.js").TeamTable} TeamTable */

/** @param {{code: string}} props */
export function TeamsPage({ code }) {
  const held = teamTableAt(code);
  const isSeated = held?.teams.every(({ token }) => token);
  const { error, problem } = useRead(
    held && !isSeated && (() => seatTeams(held)),
    [],
  );
  // Anyone else who has this address may watch, as at any table.
  useLayoutEffect(() => {
    if (!held) fromHere().replace(`#${code}`);
  }, [!held]);
  if (!held) return null;
  if (isSeated) return html`<${Followed} held=${held} />`;
  if (!error || mayPass(error)) return html`<${Loading} problem=${problem} />`;
  return html`<${NoGame} held=${held} text=${problem} />`;
}

/** @param {{held: TeamTable, text: string}} props */
const NoGame = ({ held, text }) => html`
  <${Message} title=${t("This game cannot go on")} text=${text}>
    <a class="button" href=${held.from}>${t("Start another game")}</a>
  <//>`;

/** @param {{held: TeamTable}} props */
function Followed({ held }) {
  const [isRefused, setRefused] = useState(false);
  /** @type {Place[]} */
  const places = held.teams.map(({ name, token = "" }) => ({
    player: "",
    token,
    name,
    host: false,
  }));
  // Pairs has no secret hands, so one seat sees what they all see.
  const table = useTable(held.code, places[0], {
    hold: (state) => roomHold(/** @type {State<PairsView>} */ (state)),
    onRefused: () => setRefused(true),
  });
  if (isRefused) {
    const text = t("Its table is no longer kept.");
    return html`<${NoGame} held=${held} text=${text} />`;
  }
  if (!table.state) return html`<${Loading} problem=${table.trouble} />`;
  return html`<${Room} ...${table} held=${held} places=${places} />`;
}
