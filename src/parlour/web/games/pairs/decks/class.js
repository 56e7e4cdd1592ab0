// Handing a deck out: setting it for a class, or sharing its link.
import { Link } from "../../../app/screens/invite.js";
import { get, post } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useState } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { Problem } from "../../../ui/widgets.js";
import { listed, t, tn } from "../../../ui/words.js";
import { useClasses } from "../classes/lookup.js";
import { MissedList } from "../classes/missed.js";

const RESULTS_MS = 5000;
const WHO_PLAYS = t(
  "With no class, share a link. Everyone who opens it types a name and gets " +
    "a game of their own, and you see how they did.",
);
const WHO_SEES_PHOTOS = t(
  "Anyone with that link, or with a game’s, can see the photos.",
);

/** @param {{deck: FoundDeck, token: string}} props */
export function Sharing({ deck: { id, photos, shared }, token }) {
  const [isShared, setShared] = useState(shared);
  const withdraw = () =>
    ask({
      title: t("Withdraw the link?"),
      text: t(
        "Nobody can start a game with it any more. Games that have begun go " +
          "on, and you keep the results.",
      ),
      yes: t("Withdraw"),
      no: t("Keep it"),
      onYes: () =>
        post("decks/{id}/withdraw", { id, token }).then(() => setShared(false)),
    });
  return html`
    <section class="card stack" aria-label=${t("For a class")}>
      <h2>${t("For a class")}</h2>
      <${Setting} id=${id} />
      <p class="note">
        ${WHO_PLAYS} ${photos > 0 && WHO_SEES_PHOTOS}
      </p>
      ${isShared && html`<${ClassLink} id=${id} token=${token} />`}
      <button onClick=${isShared ? withdraw : () => setShared(true)}>
        ${isShared ? t("Withdraw the link") : t("Get a link")}
      </button>
    </section>
    <${Results} id=${id} token=${token} isShared=${isShared} />`;
}

/** Leads to setting a deck for each of the player's classes. */
function Setting(/** @type {{id: string}} */ { id }) {
  const links = useClasses().classes?.map(
    ({ id: taught, title }) => html`
      <a class="button" href="#classes/${taught}/set/${id}">
        ${t("Set it for {title}", { title })}
      </a>`,
  );
  const first = html`
    <a class="button" href="#classes/new">${t("Make a class")}</a>`;
  return html`
    <div class="buttons class-links">
      ${links && (links.length ? links : first)}
    </div>`;
}

/** @typedef {{id: string, token: string}} OwnDeck */

/** Sharing a deck again gets the link that it has. @param {OwnDeck} deck */
function ClassLink({ id, token }) {
  const share = () => post("decks/{id}/share", { id, token });
  const { data, problem } = useRead(share, []);
  return html`
    ${data && html`<${Link} invite=${data} />`}
    <${Problem} message=${problem} />`;
}

/** @param {OwnDeck & {isShared: boolean}} props */
function Results({ id, token, isShared }) {
  const load = () => get("decks/{id}/results", { id, token });
  const { data, problem } = useRead(load, [], { every: RESULTS_MS });
  const { finishers = [], missed = [] } = data ?? {};
  if (!isShared && !finishers.length) return null;
  const title = finishers.length
    ? tn("{count} finished", "{count} finished", finishers.length)
    : t("Nobody has finished");
  return html`
    <section class="card stack" aria-label=${t("Results")}>
      <h2>${title}</h2>
      <${Problem} message=${problem} unasked />
      <ul class="list">${finishers.map(finisher)}</ul>
      <p hidden=${!missed.length}>
        <b>${t("Missed most")}</b>
        <small>${t("Its partner had been shown, but was not chosen.")}</small>
      </p>
      ${missed.length > 0 && html`<${MissedList} missed=${missed} />`}
    </section>`;
}

/** @param {Schemas["Finisher"]} result */
function finisher({ name, games, turns, found, pairs, alone, at, missed }) {
  const how = alone
    ? tn("Alone, with {count} pair", "Alone, with {count} pairs", pairs)
    : tn(
        "Against others, took {found} of {count} pair",
        "Against others, took {found} of {count} pairs",
        pairs,
        { found },
      );
  const latest = tn("Latest of {count} game", "Latest of {count} games", games);
  // These marks keep a right-to-left word from reordering its neighbours.
  const words = listed(missed.map(([side]) => `\u2068${side}\u2069`));
  const when = new Date(1000 * at).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return html`
    <li>
      <span class="grow">
        <b dir="auto">${name}</b>
        <small>${how}</small>
        <small>${games > 1 && latest}</small>
        <small>${words && t("Missed: {words}", { words })}</small>
        <small>${when}</small>
      </span>
      <b>${tn("{count} turn", "{count} turns", turns)}</b>
    </li>`;
}
