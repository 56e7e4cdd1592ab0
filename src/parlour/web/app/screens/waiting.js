// The waiting room: take a seat, invite the others, start.

import { BAD_TOKEN, nullIf, postAgain, STALE } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { useAwake } from "../../ui/awake.js";
import { html, useState } from "../../ui/html.js";
import { ask } from "../../ui/question.js";
import { NameField, Problem } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { Action, Form, useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { offersLesson } from "../lesson.js";
import {
  activePlayer,
  asPlayer,
  devicePlayers,
  knownAs,
  UNNAMED,
  usualName,
} from "../players.js";
import { companyAt, dropLink, newcomerAt, share } from "../seats.js";
import { AlertSwitch } from "./alert-switch.js";
import { Asked } from "./asked.js";
import { Page } from "./frame.js";
import { isInvited } from "./game-list.js";
import { TableLink } from "./invite.js";
import { OwnName } from "./own-name.js";
import { askToQuit } from "./quit.js";
import { REPORTED } from "./reported.js";
import { noticeText, Seats } from "./seat-list.js";
import { SwitchButton } from "./switch.js";

/** Seat a player, who may have a seat already. @param {string} code */
async function sitDown(code, /** @type {{token: string}} */ { token }) {
  await postAgain("tables/{code}/seats", { code, body: { player: token } });
  // A screen that only showed the board is now this player's own.
  dropLink(token, code);
}

/** @param {import("./table.js").AtTable} props */
export function Waiting(props) {
  const { state, places, connected, trouble } = props;
  const { code, game, players, notices } = state;
  const { title } = GAMES[game];
  const { run, problem } = useWrite();
  const host = places.find((place) => place.host);
  const isSeated = places.some(({ name }) => name);
  const isScreen = !isSeated && host && host.token !== host.player;
  const mayJoin = !isSeated && !isScreen;
  const awaited = tn(
    "Waiting for {count} player",
    "Waiting for {count} players",
    players.filter(({ name }) => !name).length,
  );
  useAwake(Boolean(isScreen));

  /** @param {Place} place */
  const leave = ({ token }) =>
    run(async (here) => {
      const call = { code, token };
      await postAgain("tables/{code}/leave", call).catch(nullIf(BAD_TOKEN));
      if (places.length === 1) here.replace("#");
    });

  // Nobody needs a link to a table whose free seats are all kept.
  const hasOpenSeat =
    players.filter(({ name }) => !name).length > state.invited.length;
  const invitation =
    HAS_SERVER &&
    places.length > 0 &&
    hasOpenSeat &&
    html`
    <section key="invitation" class="card stack">
      <h2>${host ? t("Scan to join") : t("Invite others")}</h2>
      <${TableLink} code=${code} token=${places[0].token} />
    </section>`;
  const lesson = html`
    <a class="button" href="#learn/${game}/${code}">
      ${t("Learn {title} while you wait", { title })}
    </a>`;
  let heading = t("{title} table", { title });
  if (mayJoin) heading = t("Join {title}", { title });
  else if (!host) heading = t("You have a seat");
  const refusals = notices.filter(({ what }) => what === "declined");
  const seatNews = notices.filter((notice) => !refusals.includes(notice));
  // A guest who has just sat down needs to see first that it worked.
  const invitesFirst = host && !mayJoin && hasOpenSeat;
  return html`
    <${Page} title=${heading} wide=${HAS_SERVER && places.length > 0}>
      <${Problem} message=${trouble} />
      ${
        host &&
        refusals.map(
          (notice) => html`
        <p class="card" role="status">${noticeText(notice)}</p>`,
        )
      }
      <div class="columns">
        ${mayJoin && html`<${Joining} key="joining" ...${props} />`}
        ${invitesFirst && invitation}
        <section key="seats" class="card stack">
          <h2 aria-live="polite">${awaited}</h2>
          <${Seats} state=${state} places=${places} connected=${connected}
            onLeave=${leave} />
          ${seatNews.map((n) => html`<p class="note">${noticeText(n)}</p>`)}
          <${Problem} message=${problem} />
          ${!mayJoin && hasOpenSeat && html`<${Sharing} ...${props} />`}
          ${isSeated && html`<${AlertSwitch} />`}
          ${HAS_SERVER && isSeated && offersLesson(game) && lesson}
          ${host && html`<${Hosting} state=${state} token=${host.token} />`}
        </section>
        ${!invitesFirst && invitation}
      </div>
    <//>`;
}

/** @param {import("./table.js").AtTable} props */
function Joining({ state, others, isSure }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const name = typed ?? usualName();
  const { code } = state;
  const join = () =>
    asPlayer(name, (player) => sitDown(code, player), newcomerAt(code));
  if (isInvited(state)) {
    const accept = () => asPlayer(null, (me) => sitDown(code, me));
    return html`<${Asked} state=${state} onAccept=${accept} />`;
  }
  return html`
    <${Form} class="card stack" action=${t("Take a seat")} disabled=${!isSure}
      onRun=${join}>
      ${others.map(({ player }) => html`<${SwitchButton} player=${player} />`)}
      <${OwnName} value=${name} onChange=${setTyped} />
      ${state.reported && html`<p class="note">${REPORTED}</p>`}
    <//>`;
}

/**
 * Seating someone else, who will pass this device round with the others.
 * @param {import("./table.js").AtTable} props
 */
function Sharing({ state: { code, reported }, places }) {
  // On a site this is the one way to a seat, so the form is always open.
  const atRest = HAS_SERVER ? null : "";
  const [name, setName] = useState(/** @type {string | null} */ (atRest));
  const isSeated = (/** @type {{token: string}} */ { token }) =>
    places.some((place) => place.player === token && place.name);

  /** @param {{token: string}} player */
  async function seat(player) {
    // This comes first, since the last seat starts the game at once.
    if (player !== activePlayer()) share(code, [...companyAt(code), player]);
    await sitDown(code, player);
    setName(atRest);
  }
  if (name === null) {
    return html`
      <button onClick=${() => setName("")}>
        ${t("Add a player on this device")}
      </button>`;
  }
  const seatByName = async () => {
    const known = knownAs(name);
    if (!known || !isSeated(known)) {
      return seat(known ?? (await newcomerAt(code)(name, false)));
    }
    throw new Error(
      t("{name} has a seat already. Give another name.", { name: known.name }),
    );
  };
  const unseated = devicePlayers()
    .filter((player) => player.name !== UNNAMED && !isSeated(player))
    .map(
      (player) => html`
        <${Action} onRun=${() => seat(player)}>
          ${t("Seat {name}", { name: player.name })}
        <//>`,
    );
  return html`
    <${Form} action=${t("Take a seat")} onRun=${seatByName}>
      ${unseated}
      <${NameField} label=${t("Their name")} value=${name}
        onChange=${setName} />
      ${reported && html`<p class="note">${REPORTED}</p>`}
    <//>`;
}

/**
 * The host's ways to end the wait: starting early, and closing the table.
 * @param {{state: State, token: string}} props
 */
function Hosting({ state, token }) {
  const { code, game, players } = state;
  const count = players.filter(({ name }) => name).length;
  const label = tn(
    "Start with {count} player",
    "Start with {count} players",
    count,
  );
  const start = () =>
    ask({
      title: label,
      text: t("The free seats go, so whoever has not joined can only watch."),
      yes: t("Yes, start"),
      no: t("Keep waiting"),
      // The last guest may have started it, or a try whose answer was lost.
      onYes: () =>
        postAgain("tables/{code}/start", { code, token }).catch(nullIf(STALE)),
    });
  const close = () => askToQuit({ ...state, host: true }, token);
  const starting = html`<button onClick=${start}>${label}</button>`;
  return html`
    ${count >= GAMES[game].fewest && starting}
    <button class="quiet" onClick=${close}>${t("Close the table")}</button>`;
}
