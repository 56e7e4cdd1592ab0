// A deck's link for a class, and how the class has done.
import { Link } from "../../../app/screens/invite.js";
import { Confirm } from "../../../ui/confirm.js";
import { counted, html, useEffect, useState } from "../../../ui/html.js";
import { Problem } from "../../../ui/widgets.js";
import { useWrite } from "../../../ui/write.js";
import { post, useFetched } from "./calls.js";

const RESULTS_MS = 5000;
const WHO_SEES_PHOTOS =
  "Anyone with that link, or with a game’s, can see the photos.";

/** @param {{deck: FoundDeck}} props */
export function Sharing({ deck }) {
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const [asking, setAsking] = useState(false);
  const { run, busy, problem } = useWrite();
  const hasPhotos = deck.pairs.flat().some((side) => typeof side !== "string");
  const share = () =>
    run(async () => setInvite(await post(`decks/${deck.id}/share`)));
  useEffect(() => {
    if (deck.shared) share();
  }, []);
  async function withdraw() {
    await post(`decks/${deck.id}/withdraw`);
    setInvite(null);
  }
  return html`
    <section class="card stack" aria-label="For a class">
      <h2>For a class</h2>
      <p class="note">
        ${"Everyone who opens the link gets a game of their own, and you see "}
        ${"how they did. They cannot change the deck. "}
        ${hasPhotos && WHO_SEES_PHOTOS}
      </p>
      ${
        invite
          ? html`
        <${Link} invite=${invite} />
        <button onClick=${() => setAsking(true)}>Withdraw the link</button>`
          : html`
        <button disabled=${busy} onClick=${share}>Get a link</button>`
      }
      <${Problem} message=${problem} />
      ${
        asking &&
        html`
        <${Confirm} title="Withdraw the link?" yes="Withdraw" no="Keep it"
          onYes=${withdraw} onClose=${() => setAsking(false)}>
          ${"Nobody can start a game with it any more. Games that have begun "}
          go on, and you keep the results.
        <//>`
      }
    </section>
    <${Results} id=${deck.id} isShared=${Boolean(invite)} />`;
}

/** @param {{id: string, isShared: boolean}} props */
function Results({ id, isShared }) {
  const { found, problem } = useFetched(`decks/${id}/results`, RESULTS_MS);
  /** @type {Schemas["ClassResults"]} */
  const { finishers, missed } = found ?? { finishers: [], missed: [] };
  if (!isShared && !finishers.length) return null;
  return html`
    <section class="card stack" aria-label="Results">
      <h2>${finishers.length || "Nobody has"} finished</h2>
      <${Problem} message=${problem} unasked />
      <ul class="list">
        ${finishers.map(
          ({ name, games, turns, found, pairs, alone, at, missed }) => html`
          <li>
            <span class="grow">
              <b dir="auto">${name}</b>
              <small>
                ${alone ? "Alone, with " : `Against others, took ${found} of `}
                ${counted(pairs, "pair")}
                ${games > 1 && `; latest of ${games} games`}
              </small>
              ${
                missed.length > 0 &&
                html`
                <small>
                  ${"Missed: "}
                  ${missed.map(
                    ([side], n) => html`${n > 0 && ", "}<bdi>${side}</bdi>`,
                  )}
                </small>`
              }
              <small>${when(at)}</small>
            </span>
            <b>${counted(turns, "turn")}</b>
          </li>`,
        )}
      </ul>
      ${
        missed.length > 0 &&
        html`
        <p>
          <b>Missed most</b>
          <small>Its partner had been shown, but was not chosen.</small>
        </p>
        <ul class="list" aria-label="Missed most">
          ${missed.map(
            ({ pair, misses, players }) => html`
            <li>
              <span class="grow">
                <bdi>${pair[0]}</bdi> · <bdi>${pair[1]}</bdi>
              </span>
              <small>${counted(misses, "time")}, by ${players}</small>
            </li>`,
          )}
        </ul>`
      }
    </section>`;
}

/** @param {number} seconds */
const when = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
