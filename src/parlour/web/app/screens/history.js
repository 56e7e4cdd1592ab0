// All of a player's games, and their record at each.
import { request } from "../../net/api.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { lacking, useListing } from "../listing.js";
import { activePlayer, getMe, UNNAMED } from "../players.js";
import { Page } from "./frame.js";
import { GameRow } from "./game-row.js";
import { GameRecord } from "./record.js";

// The list is long, and must not bury the record below it.
const ROWS_A_PAGE = 10;

/** @typedef {import("../listing.js").Listed} Listed */

export function History() {
  const { me, games, problem, loaded } = useListing();
  const [older, setOlder] = useState(/** @type {Listed[]} */ ([]));
  const [exhausted, setExhausted] = useState(false);
  const [rows, setRows] = useState(ROWS_A_PAGE);
  const paging = useWrite();
  const player = activePlayer();
  const all = [...games, ...lacking(games, older)];
  const serverHasMore = Boolean(me?.more) && !exhausted;

  async function showMore() {
    if (player && me && serverHasMore && rows + ROWS_A_PAGE > all.length) {
      const page = await getMe(player.token, me.tables.length + older.length);
      setOlder([...older, ...page.tables]);
      setExhausted(!page.more);
    }
    setRows(rows + ROWS_A_PAGE);
  }

  const named = player && player.name !== UNNAMED;
  const list = all
    .slice(0, rows)
    .map((table) => html`<${GameRow} key=${table.code} table=${table} />`);
  const more = html`
    <button disabled=${paging.busy} onClick=${() => paging.run(showMore)}>
      Show older games
    </button>`;
  let note = "Open a finished game for its board and its review.";
  if (!all.length) note = loaded && !problem ? "None yet." : "";
  return html`
    <${Page} title=${named ? `${player.name}’s games` : "Your games"} wide>
      <${Problem} message=${problem || paging.problem} />
      <section class="card stack games">
        <p class="note">${note}</p>
        <ul class="list">${list}</ul>
        ${(rows < all.length || serverHasMore) && more}
      </section>
      ${player && me && html`<${Records} token=${player.token} me=${me} />`}
    <//>`;
}

/** @param {{token: string, me: Schemas["Me"]}} props */
function Records({ token, me }) {
  const [found, setFound] = useState(
    /** @type {[Schemas["Records"], Answer<"/api/levels">] | null} */ (null),
  );
  const finished = me.tables.find(({ status }) => status === "over")?.at;
  // Until they have come, each refresh of the list asks again.
  useEffect(() => {
    const both = [request("me/records", token), request("levels")];
    Promise.all(both).then(
      ([records, ladders]) => setFound([records, ladders]),
      () => {},
    );
  }, [token, finished, found ? null : me]);
  if (!found) return null;
  const [{ games }, ladders] = found;
  const cards = games
    .filter(({ played }) => played > 0)
    .map(
      (stats) => html`
        <${GameRecord} stats=${stats} ladder=${ladders[stats.game]}
          level=${me.levels[stats.game]} />`,
    );
  return html`
    <div class="columns">${cards}</div>
    <p class="note">
      ${cards.length ? "" : "Your record starts with your first result. "}
      A game counts once everyone has moved. Games with hints or take-backs do
      not count, nor do games on your own.
    </p>`;
}
