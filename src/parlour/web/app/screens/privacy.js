// What the server and the browser keep about whom, and for how long.
import { Licences } from "../../browser/licences.js";
import { HAS_SERVER } from "../../net/host.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { Page } from "./frame.js";

const OPENING = t(
  "Parlour has no accounts, no adverts and no tracking. It sends nothing to " +
    "any other site, unless you turn alerts on. All that it keeps is on this " +
    "server or in your browser.",
);
const SECTIONS = [
  {
    title: t("About a pupil in a class"),
    lines: [
      t("The name that the teacher typed, and the code on the pupil’s card."),
      t(
        "For each thing that was set: how many games the pupil played, and " +
          "the date, turns and missed words of the first game and the " +
          "latest 20.",
      ),
      t("The moves of the pupil’s few latest games, and of unfinished ones."),
      t(
        "The teacher sees the results. Classmates do not, but anyone who is " +
          "given a game’s code can watch that game and read the name in it.",
      ),
      t(
        "All this is kept until the teacher removes the pupil or deletes the " +
          "class, and is then erased. Deleting a deck erases its results.",
      ),
    ],
  },
  {
    title: t("About a teacher"),
    lines: [
      t("Your classes, what you set them, and your decks with their photos."),
      t("The games of teams that you run, with the teams’ names."),
      t(
        "They are kept until you delete them, or choose “Forget me”. A photo " +
          "loses its place and time, and goes after 7 days if no deck has it.",
      ),
      t("Anyone with a deck’s link can see its words and photos."),
    ],
  },
  {
    title: t("About anyone who plays"),
    lines: [
      t("The name that you gave, and your games, results and puzzles."),
      t(
        "Whom you have blocked, and the latest 50 messages at each table. " +
          "Those whom you have played see your name, and can ask you to play.",
      ),
      t(
        "If you turn alerts on, the address and language of that browser. " +
          "Alerts go through its maker’s push service, which cannot read them.",
      ),
      t(
        "If you play by a deck’s link, the deck’s owner sees your name and " +
          "your latest 20 results with that deck.",
      ),
      t(
        "They are kept until you tap your name and choose “Forget me”, or " +
          "until whoever runs the server clears old games away.",
      ),
      t(
        "Your network’s address is not stored. For 30 days, what you make " +
          "carries a short mark that many addresses share, so that nobody " +
          "can fill the server.",
      ),
    ],
  },
  {
    title: t("In this browser"),
    lines: [
      t(
        "The names and secret keys of those who play here, their drafts and " +
          "settings, and one cookie that brings those players back. They " +
          "stay until you choose “Remove from this device”.",
      ),
      t(
        "A pupil is taken off the device at “Sign out”, when someone else " +
          "signs in, or after 10 minutes without a tap, unless the pupil " +
          "chose to stay signed in. Another pupil’s code always ends that.",
      ),
      t("A teacher’s PIN, if pupils use the teacher’s own device."),
    ],
  },
  {
    title: t("Whoever runs this server"),
    lines: [
      t(
        "They can read all that the server keeps, and may have backups that " +
          "still hold what was erased. Ask them how long they keep those. " +
          "The server itself keeps one for 14 days after an upgrade.",
      ),
    ],
  },
];
const SITE_OPENING = t(
  "Parlour has no accounts, no adverts and no tracking. It runs on this " +
    "device, and sends nothing that you enter anywhere.",
);
const SITE_SECTIONS = [
  {
    title: t("In this browser"),
    lines: [
      t("The names of those who play here, and their drafts and settings."),
      t("Their games, ratings, reviews, puzzles and score sheets."),
      t(
        "Their decks, with the photos. A photo loses its place and time, and " +
          "goes after 7 days if no deck has it.",
      ),
      t("Anyone who uses this browser can open all of it."),
    ],
  },
  {
    title: t("For how long"),
    lines: [
      t("A player is kept until you tap their name and choose “Forget me”."),
      t(
        "Clearing this site’s data in the browser erases everything. Safari " +
          "does so by itself after 7 days without a visit, unless Parlour is " +
          "on the home screen.",
      ),
      t(
        "“Save everything”, on the home page, makes a copy as one file. " +
          "Whoever has that file has all of this.",
      ),
    ],
  },
];

/** @param {{from: string}} props */
export function Privacy({ from }) {
  const sections = (HAS_SERVER ? SECTIONS : SITE_SECTIONS).map(
    ({ title, lines }) => html`
      <section class="card stack">
        <h2>${title}</h2>
        <ul class="bullets">${lines.map((line) => html`<li>${line}</li>`)}</ul>
      </section>`,
  );
  const back = (from && new URL(from).hash) || "#";
  return html`
    <${Page} title=${t("What Parlour keeps")} back=${back}>
      <p>${HAS_SERVER ? OPENING : SITE_OPENING}</p>
      ${sections}
      ${!HAS_SERVER && html`<${Licences} />`}
    <//>`;
}
