// The first screen: carry a game on, start one, or join by code.

import { get, trouble } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { useRead } from "../../net/read.js";
import { unsentChanges } from "../../store/outbox.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Problem, ThemeButton, typed } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { levelChoice, numberedOptions } from "../levels.js";
import { useListing } from "../listing.js";
import { playComputer } from "../opening.js";
import {
  activePlayer,
  devicePlayers,
  isPrivate,
  lostPlayers,
  mayMake,
  nameOf,
  usualName,
} from "../players.js";
import { Offline } from "./frame.js";
import { GameList, waitsForMe } from "./game-list.js";
import { BringPlayer } from "./installed.js";
import { JoinForm } from "./join.js";
import { PrivateNotice } from "./private.js";

// Besides those that wait for the player. More would bury the games' boxes.
const MOST_UNFINISHED = 3;
const UNSENT = HAS_SERVER
  ? t("Some of what you entered is still waiting to be sent.")
  : t("Some of what you entered is still waiting to be saved.");
const REFUSED = t("Something that you entered was refused. See why.");
const LINKS = {
  ...Object.assign({}, ...Object.values(GAMES).map(({ links }) => links)),
  "puzzle/today": t("Today’s puzzle"),
  puzzle: t("Puzzles"),
  open: t("Open a file"),
  ...(!HAS_SERVER && { everything: t("Save everything") }),
};
const ELSEWHERE = t(
  "For a phone each, or a class, someone starts Parlour’s server on a " +
    "computer: “parlour serve”.",
);
const MEMBERS_LINKS = { invite: t("Invite someone"), ...LINKS };
// A lesson stores nothing, so a private server gives it to anyone.
const LESSON_LINKS = Object.fromEntries(
  Object.entries(GAMES)
    .filter(([, ui]) => "loadLesson" in ui)
    .map(([game, { title }]) => [
      `learn/${game}`,
      t("Learn to play {title}", { title }),
    ]),
);

/** @param {string} name */
const lostText = (name) =>
  HAS_SERVER
    ? t("The link for {name} no longer works here. See what to do.", { name })
    : t("The games of {name} were not found. See what to do.", { name });

/** @param {{greeting?: string}} props */
export function Home({ greeting }) {
  const { me, games, problem, reload } = useListing();
  const player = activePlayer();
  const isNew = !player && mayMake();
  const ladders = useRead(isNew && (() => get("levels")), []).latest;
  const lost = lostPlayers().at(0);
  const name = usualName();
  let who = name || t("Your name");
  if (!player && devicePlayers().length) who = t("Who is playing?");
  // A site's first game can take minutes to come, and no second may begin.
  const { run, busy, problem: refusal } = useWrite();
  const [pressed, setPressed] = useState("");
  /** @param {string} game */
  const play = (game) =>
    run(() => {
      setPressed(game);
      return playComputer(game);
    });
  const boxes = Object.keys(GAMES).map(
    (game) => html`
      <${Box} game=${game} onPlay=${() => play(game)} busy=${busy}
        isPressed=${game === pressed} problem=${refusal}
        suggested=${me?.levels[game] ?? ladders?.[game].first} />`,
  );
  const making = mayMake()
    ? html`
      <div class="columns">${boxes}</div>
      ${HAS_SERVER && html`<${JoinForm} />`}`
    : html`<${PrivateNotice} />`;
  let offered = LINKS;
  if (isPrivate()) offered = mayMake() ? MEMBERS_LINKS : LESSON_LINKS;
  const links = Object.entries(offered).map(
    ([to, label]) => html`<a class="button quiet" href="#${to}">${label}</a>`,
  );
  const lostNotice =
    lost &&
    html`
    <a class="card resume" href="#players">
      ${lostText(nameOf(lost))}
    </a>`;
  const changes = player ? unsentChanges(player.token) : [];
  // A change that has been sent may have changed a score.
  useEffect(reload, [changes.length]);
  const unsent = changes.find(({ isRefused }) => isRefused) ?? changes.at(0);
  const unsentNotice =
    unsent &&
    html`
    <a class="card resume" href=${unsent.address}>
      ${unsent.isRefused ? REFUSED : UNSENT}
    </a>`;
  return html`
    <main class="page stack home">
      <header class="row">
        <span class="logo" />
        <h1 class="grow">${t("Parlour")}</h1>
        <a class="button who-plays" href="#players"
          aria-label=${name ? t("Playing as {name}", { name }) : null}>
          <span>${who}</span>
        </a>
        <${ThemeButton} />
      </header>
      ${greeting && html`<p class="card" role="status">${greeting}</p>`}
      ${lostNotice}${unsentNotice}
      <${Offline} /><${BringPlayer} />
      <${Problem} message=${trouble.value ? "" : problem} unasked />
      <${YourGames} games=${games} onChange=${reload} />
      ${making}
      <nav class="more" aria-label=${t("More")}>${links}</nav>
      ${!HAS_SERVER && html`<p class="note elsewhere">${ELSEWHERE}</p>`}
    </main>`;
}

/** @param {{games: import("../listing.js").Listed[], onChange(): void}} _ */
function YourGames({ games, onChange }) {
  const waiting = games.filter(waitsForMe);
  const others = games.filter((game) => !waitsForMe(game));
  const count = waiting.length;
  useEffect(() => {
    document.title = count ? t("({count}) Parlour", { count }) : t("Parlour");
  }, [count]);
  if (!games.length) return null;
  const shown = [
    ...waiting,
    ...others.filter((g) => g.status !== "over").slice(0, MOST_UNFINISHED),
    ...others.filter((g) => g.status === "over").slice(0, 1),
  ];
  const heading = count
    ? tn("{count} game waits for you", "{count} games wait for you", count)
    : t("Your games");
  return html`
    <section class="card games">
      <header class="spread">
        <h2 class="label">${heading}</h2>
        <a class="button quiet" href="#games">${t("All games")}</a>
      </header>
      <${GameList} games=${shown} onChange=${onChange} />
    </section>`;
}

/**
 * A game's box: one tap to play, and the other ways in.
 * @param {{game: string, suggested: string | undefined, onPlay(): void,
 *   busy: boolean, isPressed: boolean, problem: string}} props
 */
function Box({ game, suggested, onPlay, busy, isPressed, problem }) {
  const { title, blurb, Art } = GAMES[game];
  const level = levelChoice(game);
  const automatic = suggested
    ? t("Level {level} (auto)", { level: suggested })
    : t("Your level");
  const lesson = html`
    <a class="button" href="#learn/${game}">${t("Learn to play")}</a>`;
  return html`
    <section class="card box" aria-label=${title}>
      <div class="felt art" aria-hidden="true"><${Art} /></div>
      <div><h2>${title}</h2><p class="note">${blurb}</p></div>
      <div class="quick">
        <button class="primary" disabled=${busy} onClick=${onPlay}
          aria-busy=${busy && isPressed}>
          ${t("Play the computer")}
        </button>
        <select value=${level.value} onChange=${typed(level.set)}
          aria-label=${t("The computer's level at {title}", { title })}>
          <optgroup label=${t("Going by your results")}>
            <option value="">${automatic}</option>
          </optgroup>
          <optgroup label=${t("Always")}>${numberedOptions()}</optgroup>
        </select>
        <a class="button" href="#new/${game}">${t("Set up a table")}</a>
        ${"loadLesson" in GAMES[game] && lesson}
      </div>
      <${Problem} message=${isPressed ? problem : ""} />
    </section>`;
}
