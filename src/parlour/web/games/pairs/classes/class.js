// A class as its teacher sees it: who needs help, and what was set.
import { Page, PrivacyLink } from "../../../app/screens/frame.js";
import {
  download,
  NOT_FOUND,
  nullIf,
  postAgain,
  postOnce,
} from "../../../net/client.js";
import { fromHere } from "../../../ui/address.js";
import { html } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { Problem } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { byName, Grid, weakestFirst } from "./grid.js";
import { NoClass, useClass } from "./lookup.js";
import { gamesIn, Missed } from "./missed.js";
import { NamesField, namesIn } from "./names.js";
import { EditButton, LinkRow, TitleField } from "./parts.js";
import { aboutWork, WHAT_RIGHT_MEANS } from "./progress.js";

/** @typedef {Schemas["FoundClass"]} FoundClass */
/** @typedef {{id: string, token?: string}} ClassCall */

const FIRST_STEPS = t(
  "Print the pupils’ cards, and set a deck. Each pupil scans their card or " +
    "types its code, and sees what you have set.",
);
const HOW_TO_READ = t(
  "Each cell has the pairs right in the first game, and then in the latest. " +
    "“Lately” is the share right in the latest games of a pupil’s three " +
    "newest decks. Tap a heading to sort.",
);

/** @param {{id: string}} props */
export function ClassPage({ id }) {
  const read = useClass(id);
  const { data: found, call, problem, reload } = read;
  if (!found) return html`<${NoClass} id=${id} ...${read} />`;
  const { title, pupils, assignments } = found;
  const save = () => download(`${title}.csv`, "classes/{id}/results.csv", call);
  const games = gamesIn(pupils.flatMap((p) => Object.values(p.progress)));
  const opening = assignments.length
    ? html`<${Help} found=${found} />`
    : html`<p class="card">${FIRST_STEPS}</p>`;
  return html`
    <${Page} title=${title} back="#classes" wide>
      <${Problem} message=${problem} unasked />
      <div class="buttons">
        <a class="button primary" href="#classes/${id}/set">
          ${t("Set a deck")}
        </a>
        <a class="button" href="#classes/${id}/cards">${t("Pupils’ cards")}</a>
        <a class="button" href="#classes/${id}/link">${t("Link")}</a>
      </div>
      <div class="columns">
        ${opening}
        ${assignments.length > 0 && html`<${WorkList} found=${found} />`}
      </div>
      <section class="card stack" aria-label=${t("Results")}>
        <h2>${tn("{count} pupil", "{count} pupils", pupils.length)}</h2>
        <${Grid} found=${found} />
        <p class="note" hidden=${!assignments.length}>
          ${HOW_TO_READ} ${WHAT_RIGHT_MEANS}
        </p>
        <div class="buttons">
          <${Action} onRun=${save}>${t("Save as CSV")}<//>
          <${EditButton} label=${t("Add pupils")} Field=${NamesField}
            onSave=${(/** @type {string} */ text) =>
              postOnce("classes/{id}/pupils", {
                ...call,
                body: { names: namesIn(text) },
              }).then(reload)} />
        </div>
      </section>
      <${Missed} call=${call} games=${games} />
      <${Keeping} title=${title} call=${call} reload=${reload} />
      <${PrivacyLink} />
    <//>`;
}

/** @param {{found: FoundClass}} props */
function Help({ found: { id, pupils, assignments } }) {
  const weak = weakestFirst(pupils.filter((pupil) => pupil.needs_help));
  const rows = weak.map(
    ({ id: pupil, name, recent }) => html`
      <${LinkRow} key=${pupil} href="#classes/${id}/pupils/${pupil}"
        title=${name}>
        <small>
          ${t("{percent}% of pairs right lately", { percent: recent })}
        </small>
      <//>`,
  );
  const nobody = pupils.some(({ recent }) => recent !== null)
    ? t("Nobody. Everyone who has played gets over half the pairs right.")
    : t("Nobody has finished a game yet.");
  const newest = assignments.find((work) => work.open);
  return html`
    <section class="card stack" aria-label=${t("Who needs help?")}>
      <h2>${t("Who needs help?")}</h2>
      <ul class="list" hidden=${!rows.length}>${rows}</ul>
      <p hidden=${rows.length > 0}>${nobody}</p>
      ${newest && html`<${Behind} work=${newest} pupils=${pupils} />`}
    </section>`;
}

/**
 * Who has no result with something, and so cannot be judged by it.
 * @param {{work: Schemas["ListedAssignment"],
 *   pupils: Schemas["PupilResults"][]}} props
 */
function Behind({ work, pupils }) {
  const absent = pupils.filter(({ progress }) => !progress[work.id]);
  const stuck = pupils.filter(({ progress }) => progress[work.id]?.games === 0);
  /** @param {typeof pupils} some @param {string} said */
  const group = (some, said) =>
    some.length > 0 &&
    html`
      <p>${said}</p>
      <ul class="chips">
        ${byName(some).map(({ name }) => html`<li dir="auto">${name}</li>`)}
      </ul>`;
  if (!absent.length && !stuck.length) return null;
  return html`
    <p>
      ${t("You last set “{title}”.", { title: work.title })}
      <small>${aboutWork(work)}</small>
    </p>
    ${group(
      stuck,
      tn(
        "{count} has started and not finished:",
        "{count} have started and not finished:",
        stuck.length,
      ),
    )}
    ${group(
      absent,
      tn(
        "{count} has not started:",
        "{count} have not started:",
        absent.length,
      ),
    )}`;
}

/** @param {{found: FoundClass}} props */
function WorkList({ found: { id, pupils, assignments } }) {
  const rows = assignments.map((work) => {
    const count = pupils.filter((p) => p.progress[work.id]?.games).length;
    const played = t("Played by {count} of {pupils}", {
      count,
      pupils: pupils.length,
    });
    return html`
      <${LinkRow} key=${work.id} href="#classes/${id}/work/${work.id}"
        title=${work.title}>
        <small>${aboutWork(work)}</small>
        <small>${played}${!work.open && ` · ${t("Closed")}`}</small>
      <//>`;
  });
  return html`
    <section class="card stack" aria-label=${t("What is set")}>
      <h2>${t("What is set")}</h2>
      <ul class="list work-list">${rows}</ul>
    </section>`;
}

/** @param {{title: string, call: ClassCall, reload(): void}} props */
function Keeping({ title, call, reload }) {
  /** @param {string} to */
  const retitle = (to) =>
    postAgain("classes/{id}/title", { ...call, body: { title: to } });
  const question = {
    title: t("Delete {title}?", { title }),
    text: t(
      "Its pupils’ names, codes, games and results are deleted for good. " +
        "Your decks stay. To keep the results, save them as CSV first.",
    ),
    yes: t("Delete the class"),
    no: t("Keep it"),
    async onYes() {
      const here = fromHere();
      await postAgain("classes/{id}/delete", call).catch(nullIf(NOT_FOUND));
      here.replace("#classes");
    },
  };
  return html`
    <div class="buttons">
      <${EditButton} label=${t("Rename the class")} Field=${TitleField}
        initial=${title}
        onSave=${(/** @type {string} */ to) => retitle(to).then(reload)} />
      <button class="danger" onClick=${() => ask(question)}>
        ${t("Delete")}
      </button>
    </div>`;
}
