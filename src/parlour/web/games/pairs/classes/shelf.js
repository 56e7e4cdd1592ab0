// The list of a teacher's classes, and the form that makes one.
import {
  asPlayer,
  checkPlayers,
  ownValue,
  usualName,
} from "../../../app/players.js";
import { Page, PrivacyLink } from "../../../app/screens/frame.js";
import { postOnce } from "../../../net/client.js";
import { html, useState } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { NameField, Problem } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { Form } from "../../../ui/write.js";
import { useClasses } from "./lookup.js";
import { NamesField, namesIn } from "./names.js";
import { LinkRow, TitleField } from "./parts.js";

const ABOUT = t(
  "Paste your pupils’ names, hand out their cards, and set them word lists. " +
    "You then see who has played, and who needs help. Nobody needs an account.",
);
const WHERE_KEPT = t(
  "Your classes are kept with your player in this browser. So that you never " +
    "lose them, tap your name on the home page, choose “Use another device” " +
    "and keep that link.",
);

export function ClassShelf() {
  const { classes, problem } = useClasses();
  const rows = classes?.map(
    ({ id, title, pupils }) => html`
      <${LinkRow} key=${id} href="#classes/${id}" title=${title}>
        <small>${tn("{count} pupil", "{count} pupils", pupils)}</small>
      <//>`,
  );
  const own = html`
    <section class="card stack" aria-label=${t("Your classes")}>
      <ul class="list">${rows}</ul>
    </section>`;
  return html`
    <${Page} title=${t("Classes")}>
      <${Problem} message=${problem} unasked />
      ${rows && (rows.length ? own : html`<p class="card">${ABOUT}</p>`)}
      <a class="button primary" href="#classes/new" hidden=${!rows}>
        <${Icon} name="plus" />${t("Make a class")}
      </a>
      <a class="button" href="#class" hidden=${!rows}>
        ${t("I am a pupil, and have a code")}
      </a>
      <p class="note" hidden=${!rows?.length}>${WHERE_KEPT}</p>
      <${PrivacyLink} />
    <//>`;
}

const ownDraft = () => ownValue("class-draft", { title: "", names: "" });

export function NewClass() {
  const draft = ownDraft();
  const { title, names } = draft.value;
  // A teacher with no name could not be found again among a device's players.
  const [asksName] = useState(!usualName());
  const [name, setName] = useState("");
  /** @param {string} field */
  const set = (field) => (/** @type {string} */ to) =>
    draft.update((old) => ({ ...old, [field]: to }));
  /** @param {import("../../../ui/address.js").Here} here */
  async function make(here) {
    const body = { title, names: namesIn(names) };
    const { id } = await asPlayer(asksName ? name : null, ({ token }) => {
      // The draft goes with its writer, who may only now have become a player.
      draft.set(null);
      ownDraft().set({ title, names });
      return postOnce("classes", { token, body });
    });
    here.replace(`#classes/${id}`);
    ownDraft().set(null);
    // The device must learn that this player now has classes to lock.
    await checkPlayers();
  }
  const ownName = html`
    <${NameField} label=${t("Your own name")} value=${name}
      onChange=${setName} />`;
  return html`
    <${Page} title=${t("Make a class")} back="#classes">
      <${Form} class="card stack" onRun=${make} action=${t("Make the class")}>
        ${asksName && ownName}
        <${TitleField} value=${title} onChange=${set("title")} />
        <${NamesField} value=${names} onChange=${set("names")} />
      <//>
      <${PrivacyLink} />
    <//>`;
}
