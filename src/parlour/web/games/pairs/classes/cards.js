// How pupils reach a class: its link, and a card to print for each of them.
import { activePlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { Link, QrCode, UNSHARED } from "../../../app/screens/invite.js";
import { get } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html } from "../../../ui/html.js";
import { inPages, Printout } from "../../../ui/print.js";
import { t } from "../../../ui/words.js";
import { byName } from "./grid.js";
import { NoClass } from "./lookup.js";
import { showPupilCode } from "./parts.js";

const CARDS_A_PAGE = 10;
const ABOUT_LINK = t(
  "Send this link, or show its code on the board. Each pupil then types the " +
    "code on their own card.",
);
const ABOUT_CARDS = t(
  "Cut the cards apart, and give each pupil only their own. Whoever has a " +
    "code can play as that pupil.",
);

/** @param {{id: string}} props */
export function LinkPage({ id }) {
  const call = { id, token: activePlayer()?.token };
  const read = useRead(() => get("classes/{id}/link", call), [call]);
  if (!read.data) return html`<${NoClass} id=${id} ...${read} />`;
  return html`
    <${Page} title=${t("The class’s link")} back="#classes/${id}">
      <section class="card stack">
        <p>${ABOUT_LINK}</p>
        <${Link} invite=${read.data} />
      </section>
    <//>`;
}

/**
 * @param {{id: string, rest?: string}} props
 *   With a pupil's id as `rest`, it has only that pupil's card.
 */
export function CardsPage({ id, rest }) {
  const pupil = rest ? Number(rest) : undefined;
  const call = { id, token: activePlayer()?.token, pupil };
  const read = useRead(() => get("classes/{id}/cards", call), [call]);
  if (!read.data) return html`<${NoClass} id=${id} ...${read} />`;
  const { title, address, cards } = read.data;
  /** @param {Schemas["PupilCard"]} card */
  const card = ({ name, code, invite }) => html`
    <li>
      <b class="whose"><bdi>${name}</bdi></b>
      <${QrCode} qr=${invite.qr} />
      <span>
        <small class="which"><bdi>${title}</bdi></small>
        <small>${t("Scan, or type your code at:")}</small>
        <small>${address}</small>
        <b class="code">${showPupilCode(code)}</b>
      </span>
    </li>`;
  const pages = inPages(byName(cards), CARDS_A_PAGE).map(
    (some) => html`<ul class="pupil-cards">${some.map(card)}</ul>`,
  );
  const isUnshared = cards.some(({ invite }) => !invite.shared);
  const back = `#classes/${id}${rest ? `/pupils/${rest}` : ""}`;
  return html`
    <${Page} title=${t("Pupils’ cards")} back=${back}>
      <${Printout} pages=${pages}>
        <p>${ABOUT_CARDS}</p>
        ${isUnshared && html`<p class="problem">${UNSHARED}</p>`}
      <//>
    <//>`;
}
