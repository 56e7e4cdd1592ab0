// Opening a saved game, and the way back to those that were opened lately.

import { GAME_FILES } from "../../games/routes.js";
import { post } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { storedHere } from "../../store/stored.js";
import { FileButton } from "../../ui/file-button.js";
import { html, reason } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { entryToken } from "../players.js";
import { Page } from "./frame.js";

const MOST_LISTED = 3;
const START_BYTES = 200;
const WHOLE_SITE = HAS_SERVER
  ? t("That file opens only in a Parlour that runs with no server.")
  : t("That file opens under “Save everything”, on the home page.");

const opened = storedHere(
  "opened-files",
  /** @type {{id: string, name: string}[]} */ ([]),
);

/** Return the address that shows a file. @param {File} file */
async function addressOf(file) {
  if (file.name.endsWith(".parlour")) throw new Error(WHOLE_SITE);
  const start = await file.slice(0, START_BYTES).text();
  const own = GAME_FILES.find(({ begins }) => begins.test(start));
  if (own) return own.open(file);
  const { id } = await post("reviews", { token: entryToken(), body: file });
  opened.update((all) => {
    const others = all.filter((each) => each.id !== id);
    return [{ id, name: file.name }, ...others].slice(0, MOST_LISTED);
  });
  return `#review/${id}`;
}

export function Upload() {
  const { run, busy, problem } = useWrite();
  /** @param {File[]} files */
  const send = ([file]) =>
    run((here) =>
      addressOf(file).then(here.go, (error) => {
        throw new Error(`${file.name}: ${reason(error)}`);
      }),
    );
  const earlier = opened.value.map(
    ({ id, name }) => html`
      <a class="button opened" href="#review/${id}"><span>${name}</span></a>`,
  );
  return html`
    <${Page} title=${t("Open a file")}>
      <section class="card stack">
        <p>
          ${t("Review a game that Parlour saved, or go on with a score sheet.")}
        </p>
        <${FileButton} disabled=${busy} aria-busy=${busy} onFiles=${send}>
          ${t("Choose a file")}
        <//>
        <${Problem} message=${problem} />
        ${earlier}
      </section>
    <//>`;
}
