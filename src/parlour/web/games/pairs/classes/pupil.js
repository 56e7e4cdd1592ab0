// One pupil as their teacher sees them: progress, missed pairs, and their code.
import { Page } from "../../../app/screens/frame.js";
import { get, NOT_FOUND, nullIf, postAgain } from "../../../net/client.js";
import { fromHere } from "../../../ui/address.js";
import { html, useState } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { NameField, Problem } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { NoClass, useClass } from "./lookup.js";
import { gamesIn, Missed } from "./missed.js";
import { EditButton, LinkRow, showPupilCode } from "./parts.js";
import { aboutProgress, rowsOf } from "./progress.js";

/** @typedef {{id: string, token?: string, pupil: number}} PupilCall */

/** @param {{id: string, pupil: string}} props */
export function PupilPage({ id, pupil }) {
  const read = useClass(id);
  const { data: found, problem, reload } = read;
  if (!found) return html`<${NoClass} id=${id} ...${read} />`;
  const back = `#classes/${id}`;
  const call = { ...read.call, pupil: Number(pupil) };
  const results = found.pupils.find((each) => each.id === call.pupil);
  if (!results) {
    return html`
      <${Page} title=${found.title} back=${back}>
        <p class="card">${t("This pupil has been removed.")}</p>
      <//>`;
  }
  const { name, progress } = results;
  const rows = found.assignments.map(
    (work) => html`
      <${LinkRow} key=${work.id} href="${back}/work/${work.id}"
        title=${work.title}>
        ${[rowsOf(work), ...aboutProgress(progress[work.id])].map(
          (line) => html`<small>${line}</small>`,
        )}
      <//>`,
  );
  return html`
    <${Page} title=${name} back=${back}>
      <${Problem} message=${problem} unasked />
      <section class="card stack" hidden=${!rows.length}>
        <h2>${t("What is set")}</h2>
        <ul class="list work-list">${rows}</ul>
      </section>
      <${Missed} call=${call} games=${gamesIn(Object.values(progress))} />
      <${Code} name=${name} call=${call} />
      <${Keeping} name=${name} call=${call} reload=${reload} />
    <//>`;
}

/** @param {{name: string, call: PupilCall}} props */
function Code({ name, call }) {
  // It is shown only when asked for, since a class may be watching the screen.
  const [code, setCode] = useState("");
  const show = async () =>
    setCode((await get("classes/{id}/cards", call)).cards[0].code);
  const question = {
    title: t("Give {name} a new code?", { name }),
    text: t(
      "The old code stops working, and {name} is signed out on every device. " +
        "The results stay.",
      { name },
    ),
    yes: t("Make a new code"),
    no: t("Keep the code"),
    async onYes() {
      setCode("");
      await postAgain("classes/{id}/pupils/{pupil}/reissue", call);
      await show();
    },
  };
  const shown = html`<p class="big code">${showPupilCode(code)}</p>`;
  return html`
    <section class="card stack" aria-label=${t("Code")}>
      <h2>${t("Code")}</h2>
      ${code ? shown : html`<${Action} onRun=${show}>${t("Show the code")}<//>`}
      <div class="buttons">
        <a class="button" href="#classes/${call.id}/cards/${call.pupil}">
          ${t("Print the card")}
        </a>
        <button onClick=${() => ask(question)}>${t("New code")}</button>
      </div>
    </section>`;
}

/** @param {{value: string, onChange(name: string): void}} props */
const PupilName = (props) =>
  html`<${NameField} label=${t("New name")} ...${props} />`;

/** @param {{name: string, call: PupilCall, reload(): void}} props */
function Keeping({ name, call, reload }) {
  /** @param {string} to */
  async function rename(to) {
    const body = { name: to };
    await postAgain("classes/{id}/pupils/{pupil}/name", { ...call, body });
    reload();
  }
  const question = {
    title: t("Remove {name} from the class?", { name }),
    text: t("This pupil’s name, code, games and results are deleted for good."),
    yes: t("Remove"),
    no: t("Keep"),
    async onYes() {
      const here = fromHere();
      const removal = postAgain("classes/{id}/pupils/{pupil}/remove", call);
      await removal.catch(nullIf(NOT_FOUND));
      here.replace(`#classes/${call.id}`);
    },
  };
  return html`
    <div class="buttons">
      <${EditButton} label=${t("Rename")} Field=${PupilName} initial=${name}
        onSave=${rename} />
      <button class="danger" onClick=${() => ask(question)}>
        ${t("Remove from the class")}
      </button>
    </div>`;
}
