// A pupil's own screen: signing in with a code, and playing what is set.
import { readCode } from "../../../app/codes.js";
import { signInAsGuest } from "../../../app/guests.js";
import { lockTeachers } from "../../../app/pins.js";
import {
  activePlayer,
  devicePlayers,
  keepPlayer,
  removePlayer,
} from "../../../app/players.js";
import { Page, PrivacyLink } from "../../../app/screens/frame.js";
import { get, postAgain } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { fromHere } from "../../../ui/address.js";
import { html, useLayoutEffect, useState } from "../../../ui/html.js";
import { Avatar, Problem, Switch, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { Action, Form } from "../../../ui/write.js";
import { showPupilCode } from "./parts.js";
import { aboutGame, aboutWork } from "./progress.js";

/** @typedef {import("../../../app/players.js").DevicePlayer} DevicePlayer */

const CLASS_ID = /^[0-9a-f]{32}$/;
const NEWS_MS = 15000;

/** @param {{rest?: string}} props A class's id, a card's code or nothing. */
export function Desk({ rest = "" }) {
  const classId = CLASS_ID.test(rest) ? rest : "";
  const code = classId ? "" : readCode(rest);
  // Whoever opens a link on a shared device may not be the last pupil there.
  const [mustSignIn, setMustSignIn] = useState(() => {
    const { class_id, isGuest } = activePlayer() ?? {};
    return Boolean(rest) && (isGuest || class_id !== rest);
  });
  useLayoutEffect(() => {
    const last = activePlayer();
    if (rest && last?.isGuest) removePlayer(last);
    // A code is a secret: keep it out of sight, and out of Back's reach.
    if (code) fromHere().rewrite("#class");
  }, []);
  const pupil = activePlayer();
  if (pupil?.class_id && !mustSignIn) {
    return html`<${OwnClass} key=${pupil.token} pupil=${pupil} />`;
  }
  return html`
    <${SignIn} classId=${classId} scanned=${mustSignIn ? code : ""}
      onDone=${() => setMustSignIn(false)} />`;
}

/** @param {{classId: string, scanned: string, onDone(): void}} props */
function SignIn({ classId, scanned, onDone }) {
  const [text, setText] = useState(showPupilCode(scanned));
  const loadTitle = () => get("classes/{id}/title", { id: classId });
  const named = useRead(classId ? loadTitle : null, []);
  /** @param {import("../../../ui/address.js").Here} here */
  async function signIn(here) {
    const body = { code: readCode(text) };
    const pupil = await postAgain("pupil/sign-in", { body });
    await lockTeachers(devicePlayers());
    await signInAsGuest(pupil);
    // A reload of the class's own link would ask for the code again.
    here.rewrite("#class");
    onDone();
  }
  const scan = useRead(scanned ? () => signIn(fromHere()) : null, []);
  return html`
    <${Page} title=${named.data?.title ?? t("Your class")}>
      <${Problem} message=${named.problem || scan.problem} unasked />
      <${Form} class="card stack" onRun=${signIn} action=${t("Sign in")}
        disabled=${Boolean(scanned) && !scan.error}>
        <label class="field">
          ${t("The code on your card")}
          <input class="code" value=${text} onInput=${typed(setText)} required
            placeholder=${t("ABC-DEF-123")} autocapitalize="characters"
            autocomplete="off" autocorrect="off" spellcheck=${false} />
        </label>
        <p class="note">${t("Your teacher will see how your games go.")}</p>
      <//>
      <${PrivacyLink} />
    <//>`;
}

/** @param {{pupil: DevicePlayer}} props */
function OwnClass({ pupil }) {
  const { token, isGuest } = pupil;
  const load = () => get("pupil", { token });
  const { data, problem } = useRead(load, [], { every: NEWS_MS });
  const name = data?.name ?? pupil.name;
  const work = data?.assignments.map(
    (each) => html`<${Work} key=${each.id} work=${each} token=${token} />`,
  );
  const nothing = html`
    <p class="card">${t("Your teacher has not set anything yet.")}</p>`;
  /** @param {boolean} stays */
  const stay = (stays) =>
    stays
      ? keepPlayer({ ...pupil, isGuest: false }, true)
      : signInAsGuest(pupil);
  return html`
    <main class="page stack narrow">
      <header class="spread">
        <${Avatar} player=${{ name }} seat=${1} />
        <div class="grow">
          <h1><bdi>${name}</bdi></h1>
          <small><bdi>${data?.title}</bdi></small>
        </div>
        <button onClick=${() => removePlayer(pupil)}>${t("Sign out")}</button>
      </header>
      <${Problem} message=${problem} unasked />
      ${!work && html`<progress aria-label=${t("Loading")} />`}
      ${work && (work.length ? work : nothing)}
      <div class="stack" hidden=${!work}>
        <${Switch} label=${t("This device is mine: keep me signed in")}
          on=${!isGuest} onChange=${stay} />
        <a class="button quiet" href="#players" hidden=${isGuest}>
          ${t("Other games and players")}
        </a>
        <${PrivacyLink} />
      </div>
    </main>`;
}

/** @param {{work: Schemas["OwnWork"], token: string}} props */
function Work({ work, token }) {
  const { games = 0, playing, latest } = work.progress;
  /** @param {import("../../../ui/address.js").Here} here */
  async function play(here) {
    const call = { assignment: work.id, token };
    const table = await postAgain("pupil/assignments/{assignment}/play", call);
    here.go(`#${table.code}`);
  }
  let action = games ? t("Play again") : t("Play");
  if (playing) action = t("Carry on");
  const played =
    latest &&
    tn(
      "You have played once: {result}.",
      "You have played {count} times. Last time: {result}.",
      games,
      { result: aboutGame(latest) },
    );
  return html`
    <section class="card stack" aria-label=${work.title}>
      <header class="spread">
        <div class="grow">
          <h2><bdi>${work.title}</bdi></h2>
          <small>${aboutWork(work)}</small>
        </div>
        ${!games && !playing && html`<span class="tag">${t("New")}</span>`}
      </header>
      ${played && html`<p>${played}</p>`}
      <${Action} class=${games && !playing ? "" : "primary"} onRun=${play}>
        ${action}
      <//>
    </section>`;
}
