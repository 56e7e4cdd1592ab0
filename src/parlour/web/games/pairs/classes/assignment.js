// One thing that was set: how each pupil did, and what the class missed.
import { Page } from "../../../app/screens/frame.js";
import { NOT_FOUND, nullIf, postAgain } from "../../../net/client.js";
import { fromHere } from "../../../ui/address.js";
import { html } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { Problem } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { weakestFirst } from "./grid.js";
import { NoClass, useClass } from "./lookup.js";
import { gamesIn, Missed } from "./missed.js";
import { LinkRow } from "./parts.js";
import { aboutProgress, aboutWork, WHAT_RIGHT_MEANS } from "./progress.js";

/** @param {{id: string, assignment: string}} props */
export function AssignmentPage({ id, assignment }) {
  const read = useClass(id);
  const { data: found, problem, reload } = read;
  if (!found) return html`<${NoClass} id=${id} ...${read} />`;
  const back = `#classes/${id}`;
  const work = found.assignments.find((each) => each.id === assignment);
  if (!work) {
    return html`
      <${Page} title=${found.title} back=${back}>
        <p class="card">${t("This is no longer set.")}</p>
      <//>`;
  }
  const call = { ...read.call, assignment };
  const pupils = weakestFirst(found.pupils, assignment);
  const rows = pupils.map(
    ({ id: pupil, name, progress }) => html`
      <${LinkRow} key=${pupil} href="${back}/pupils/${pupil}" title=${name}>
        ${aboutProgress(progress[assignment]).map(
          (line) => html`<small>${line}</small>`,
        )}
      <//>`,
  );
  const games = gamesIn(pupils.map(({ progress }) => progress[assignment]));
  return html`
    <${Page} title=${work.title} back=${back}>
      <${Problem} message=${problem} unasked />
      <section class="card stack">
        <p><bdi>${found.title}</bdi> · ${aboutWork(work)}</p>
        <${Keeping} work=${work} call=${call} reload=${reload} />
      </section>
      <${Missed} call=${call} games=${games} />
      <section class="card stack" aria-label=${t("Pupils")}>
        <h2>${t("Pupils")}</h2>
        <ul class="list">${rows}</ul>
        <p class="note">${WHAT_RIGHT_MEANS}</p>
      </section>
    <//>`;
}

/**
 * @param {{work: Schemas["ListedAssignment"], reload(): void,
 *   call: {id: string, token?: string, assignment: string}}} props
 */
function Keeping({ work: { deck, open }, call, reload }) {
  const path = "classes/{id}/assignments/{assignment}";
  const toggle = () =>
    postAgain(path, { ...call, body: { open: !open } }).then(reload);
  const question = {
    title: t("Delete this from the class?"),
    text: t(
      "The pupils’ results with it are deleted for good. The deck stays.",
    ),
    yes: t("Delete it"),
    no: t("Keep it"),
    async onYes() {
      const here = fromHere();
      await postAgain(`${path}/delete`, call).catch(nullIf(NOT_FOUND));
      here.replace(`#classes/${call.id}`);
    },
  };
  const state = open
    ? t("Pupils can play it. Closing it hides it, and keeps the results.")
    : t("It is closed, so pupils do not see it.");
  return html`
    <p class="note" role="status">${state}</p>
    <div class="buttons">
      <${Action} key=${open} onRun=${toggle}>
        ${open ? t("Close it") : t("Open it again")}
      <//>
      <a class="button" href="#decks/${deck}">${t("See the deck")}</a>
      <button class="danger" onClick=${() => ask(question)}>
        ${t("Delete")}
      </button>
    </div>`;
}
