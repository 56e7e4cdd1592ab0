// Saving all that this device holds as one file, and opening such a file.
import { Page } from "../app/screens/frame.js";
import {
  parsed,
  saveFile,
  send,
  statusOf,
  UNREACHABLE,
} from "../net/client.js";
import { useRead } from "../net/read.js";
import { replaceStoredValues, storedValues } from "../store/stored.js";
import { FileButton } from "../ui/file-button.js";
import { html, reason, useState } from "../ui/html.js";
import { ask } from "../ui/question.js";
import { Problem } from "../ui/widgets.js";
import { listed, t, tn } from "../ui/words.js";
import { Action, useWrite } from "../ui/write.js";
import { askToKeep, HOME, reloadOthers } from "./connection.js";
import { databaseOf, resultOf, SET_ASIDE } from "./database.js";

/** @typedef {{at: number, contents: Contents}} Copy */

const transact = databaseOf(HOME);
const BY_TIME = IDBKeyRange.upperBound(Number.MAX_SAFE_INTEGER);
const WHEN = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "medium",
});

/** @param {string} method @param {string} name @param {unknown} [body] */
const call = (method, name, body) =>
  send(method, `everything/${name}`, { body });

const packEverything = () => call("POST", "save", storedValues());

/** Return a line for each kind of thing there. @param {Contents} held */
function linesOf({ players, games, sheets, decks, uploads }) {
  const lines = [
    players.length && t("Players: {names}", { names: listed(players) }),
    games && tn("{count} game", "{count} games", games),
    sheets && tn("{count} score sheet", "{count} score sheets", sheets),
    decks && tn("{count} deck", "{count} decks", decks),
    uploads && tn("{count} opened game", "{count} opened games", uploads),
  ];
  return lines.filter((line) => typeof line === "string");
}

/** @param {number} at */
function nameAt(at) {
  const day = new Date(at);
  day.setMinutes(day.getMinutes() - day.getTimezoneOffset());
  return `parlour-${day.toISOString().split("T")[0]}.parlour`;
}

/**
 * Keep all that the device holds now, before a file takes its place.
 * @param {Contents} contents
 */
async function setAside(contents) {
  // Safari's private windows store no Blob.
  const bytes = await (await packEverything()).arrayBuffer();
  const at = Date.now();
  await transact(SET_ASIDE, "readwrite", (copies) => {
    copies.put({ at, contents }, at);
    // Under a key of their own, the bytes are not read just to list the copies.
    copies.put(bytes, [at]);
  }).catch(() => {
    throw new Error(
      t(
        "This device has no room to set its own games aside, so nothing was " +
          "changed. Free some space, and try again.",
      ),
    );
  });
}

/** Return each player once. @param {{players?: {token: string}[]}[]} values */
function playersOf(...values) {
  const all = values.flatMap(({ players }) => players ?? []);
  return [...new Map(all.map((player) => [player.token, player])).values()];
}

/**
 * Ask, and then put a file in the place of everything.
 * @param {Blob} file @param {string} title The question.
 */
async function open(file, title) {
  const { contents, values } = await call("POST", "check", file).then(parsed);
  const theirs = linesOf(contents);
  const held = await call("GET", "contents").then(parsed);
  const hasOwn = linesOf(held).length > 0;
  const isWanted = await ask({
    title,
    text: hasOwn
      ? t(
          "What is on this device now is set aside, and you can go back to " +
            "it here. In its place you get:",
        )
      : t("You get:"),
    items: theirs.length ? theirs : [t("No games or players")],
    yes: t("Open it"),
    no: t("Cancel"),
  });
  if (!isWanted) return;
  // A draft of a deck is in the page's values alone.
  if (hasOwn || Object.keys(storedValues()).length) await setAside(held);
  // If the tab closes now, either store may be left, and needs its own tokens.
  const own = storedValues();
  replaceStoredValues({ ...values, ...own, players: playersOf(own, values) });
  await call("POST", "open", file).catch((error) => {
    // Only a refusal shows that the store is still this device's own.
    if (statusOf(error) !== UNREACHABLE) replaceStoredValues(own);
    throw error;
  });
  replaceStoredValues(values);
  reloadOthers();
  history.replaceState(null, "", "#");
  location.reload();
}

/** @param {{copy: Copy, onDeleted(): void}} props */
function SetAside({ copy: { at, contents }, onDeleted }) {
  const items = linesOf(contents);
  const remove = () =>
    ask({
      title: t("Delete this copy?"),
      text: t("What only this copy holds is then gone for good."),
      items,
      yes: t("Delete"),
      no: t("Cancel"),
      async onYes() {
        await transact(SET_ASIDE, "readwrite", (all) => {
          all.delete(at);
          all.delete([at]);
        });
        onDeleted();
      },
    });
  async function goBack() {
    const bytes = await transact(SET_ASIDE, "readonly", (all) =>
      resultOf(all.get([at])),
    );
    await open(new Blob([bytes]), t("Go back to this copy?"));
  }
  return html`
    <section class="card stack">
      <h2>${t("Set aside on {when}", { when: WHEN.format(at) })}</h2>
      <ul class="bullets">${items.map((item) => html`<li>${item}</li>`)}</ul>
      <${Action} onRun=${goBack}>${t("Go back to this")}<//>
      <${Action} class="quiet" onRun=${remove}>${t("Delete this copy")}<//>
    </section>`;
}

function Opening() {
  const { run, busy, problem } = useWrite();
  /** @param {File[]} files */
  const onFiles = ([file]) =>
    run(() =>
      open(file, t("Open this file?")).catch((error) => {
        throw new Error(`${file.name}: ${reason(error)}`);
      }),
    );
  return html`
    <section class="card stack">
      <p>${t("Bring everything here from another device or browser.")}</p>
      <${FileButton} disabled=${busy} onFiles=${onFiles}>
        ${t("Open a saved file")}
      <//>
      <${Problem} message=${problem} />
    </section>`;
}

function Saving() {
  const { data: isKept } = useRead(askToKeep, []);
  const [saved, setSaved] = useState("");
  async function save() {
    const name = nameAt(Date.now());
    saveFile(name, await packEverything());
    setSaved(t("Look for {name} among your downloads.", { name }));
  }
  const promise = isKept
    ? t("This browser keeps them until you clear its data for this site.")
    : t(
        "This browser may clear them when it is short of space, or after a " +
          "week unused. Adding Parlour to the home screen helps.",
      );
  return html`
    <section class="card stack">
      <p>
        ${t("Your players, games, score sheets and decks are only here.")}${" "}
        ${typeof isKept === "boolean" && promise}
      </p>
      <${Action} class="primary" onRun=${save}>${t("Save as one file")}<//>
      ${saved && html`<p role="status">${saved}</p>`}
    </section>`;
}

export function Everything() {
  /** @returns {Promise<Copy[]>} */
  const read = () =>
    transact(SET_ASIDE, "readonly", (all) => resultOf(all.getAll(BY_TIME)));
  const { data: copies, reload } = useRead(read, []);
  const cards = [...(copies ?? [])].reverse().map(
    (copy) => html`
      <${SetAside} key=${copy.at} copy=${copy} onDeleted=${reload} />`,
  );
  return html`
    <${Page} title=${t("Save everything")}>
      <${Saving} />
      <${Opening} />
      ${cards}
    <//>`;
}
