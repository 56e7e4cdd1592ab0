// The pairs that were missed most: by a class, a pupil, or a link's players.
import { get } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html } from "../../../ui/html.js";
import { Problem } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";

/** @param {{missed: Schemas["MissedPair"][], isOwn?: boolean}} props */
export function MissedList({ missed, isOwn }) {
  /** @param {Schemas["MissedPair"]} pair */
  const howOften = ({ misses, players }) =>
    isOwn
      ? tn("{count} time", "{count} times", misses)
      : tn(
          "{count} time, by {players}",
          "{count} times, by {players}",
          misses,
          {
            players,
          },
        );
  const rows = missed.map(
    (each) => html`
      <li>
        <span class="grow">
          <bdi>${each.pair[0]}</bdi> · <bdi>${each.pair[1]}</bdi>
        </span>
        <small>${howOften(each)}</small>
      </li>`,
  );
  return html`<ul class="list" aria-label=${t("Missed most")}>${rows}</ul>`;
}

/**
 * It reads again whenever `games`, a count of the games in question, changes.
 * @param {{call: Call<"get", "classes/{id}/missed">, games: number}} props
 */
export function Missed({ call, games }) {
  const load = () => get("classes/{id}/missed", call);
  const { latest, problem } = useRead(games > 0 && load, [call, games]);
  if (!games) return null;
  const missed = latest?.missed;
  const list = html`
    <${MissedList} missed=${missed} isOwn=${call.pupil !== undefined} />`;
  return html`
    <section class="card stack missed">
      <h2>${t("Missed most")}</h2>
      <${Problem} message=${problem} unasked />
      ${missed && (missed.length ? list : html`<p>${t("Nothing so far.")}</p>`)}
    </section>`;
}

/** @param {(Schemas["Progress"] | undefined)[]} progress */
export const gamesIn = (progress) =>
  progress.reduce((sum, each) => sum + (each?.games ?? 0), 0);
