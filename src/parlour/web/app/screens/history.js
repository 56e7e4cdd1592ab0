// All of a player's games, and their record at each.
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { newestFirst, useListing } from "../listing.js";
import { activePlayer, usualName } from "../players.js";
import { Page } from "./frame.js";
import { GameList } from "./game-list.js";
import { Records } from "./record.js";

// The list is long, and must not bury the record below it.
const ROWS_A_PAGE = 10;

/** Fetch the tables from `skip` on, until there are `wanted` in all. */
async function olderTables(
  /** @type {string | undefined} */ token,
  /** @type {number} */ skip,
  /** @type {number} */ wanted,
) {
  const tables = [];
  for (let more = true; more && skip + tables.length < wanted; ) {
    /** @type {Schemas["Me"]} */
    const page = await get("me", { token, skip: skip + tables.length });
    tables.push(...page.tables);
    more = page.more;
  }
  return { token, tables };
}

export function History() {
  const { me, games, problem, reload } = useListing();
  const [rows, setRows] = useState(ROWS_A_PAGE);
  const token = activePlayer()?.token;
  const older = useRead(
    me?.more && (() => olderTables(token, me.tables.length, rows + 1)),
    [token, rows],
  );
  const found = older.latest?.token === token ? older.latest?.tables : [];
  const all = newestFirst([...games, ...(found ?? [])]);
  const name = usualName();
  const more = html`
    <button onClick=${() => setRows(rows + ROWS_A_PAGE)}>
      ${t("Show older games")}
    </button>`;
  let note = t("Open a finished game for its board and its review.");
  if (!all.length) note = me || !token ? t("None yet.") : "";
  return html`
    <${Page} wide
      title=${name ? t("{name}’s games", { name }) : t("Your games")}>
      <${Problem} message=${problem || older.problem} />
      <section class="card stack games">
        <p class="note">${note}</p>
        <${GameList} games=${all.slice(0, rows)} onChange=${reload} />
        ${rows < all.length && more}
      </section>
      ${me && html`<${Records} token=${token} me=${me} />`}
    <//>`;
}
