// Invitations to a private server: making one, and arriving by one.
import { post, postAgain, postOnce } from "../../net/client.js";
import { html, useState } from "../../ui/html.js";
import { ask, cancellation } from "../../ui/question.js";
import { t, tn } from "../../ui/words.js";
import { Action, Form } from "../../ui/write.js";
import { mayBecome } from "../pins.js";
import {
  activePlayer,
  isMember,
  keepPlayer,
  knownAs,
  restorePlayers,
  usualName,
} from "../players.js";
import { Page, PrivacyLink } from "./frame.js";
import { Link } from "./invite.js";
import { OwnName } from "./own-name.js";

const ABOUT = t(
  "An invitation makes one person a member, who can start games and invite " +
    "others. For a single game, a table’s link is enough.",
);
const WELCOME = t(
  "Give a name, and you are a member of this server. There is no account and " +
    "no password.",
);
const KEEPS_GAMES = t("Keep your name, and your games as a guest stay yours.");

/** A member's screen. Each player on a device sees only their own links. */
export function Inviting() {
  const token = activePlayer()?.token;
  return html`
    <${Page} title=${t("Invite someone")}>
      <${Invitations} key=${token} token=${token} />
    <//>`;
}

/** @param {{token: string | undefined}} props */
function Invitations({ token }) {
  const [made, setMade] = useState(
    /** @type {Schemas["Invitation"] | null} */ (null),
  );
  const [news, setNews] = useState("");
  async function make() {
    setMade(await post("me/invitations", { token }));
    setNews("");
  }
  const withdraw = () =>
    ask({
      title: t("Withdraw your unused invitations?"),
      text: t("Their links stop working. Whoever has used one stays a member."),
      yes: t("Withdraw"),
      no: t("Keep"),
      async onYes() {
        await postAgain("me/invitations/withdraw", { token });
        setMade(null);
        setNews(t("Your unused invitations are withdrawn."));
      },
    });
  const shown = made
    ? html`<${Made} key=${made.link} made=${made} />`
    : html`<p>${ABOUT}</p>`;
  return html`
    <section class="card stack">
      ${shown}
      ${news && html`<p role="status">${news}</p>`}
      <${Action} key=${made?.link} class=${made ? "" : "primary"} onRun=${make}>
        ${made ? t("Make another invitation") : t("Make an invitation")}
      <//>
    </section>
    <button class="quiet" onClick=${withdraw}>
      ${t("Withdraw unused invitations")}
    </button>`;
}

/** @param {{made: Schemas["Invitation"]}} props */
function Made({ made }) {
  const terms = tn(
    "Send this link to one person. It works once, within {count} day.",
    "Send this link to one person. It works once, within {count} days.",
    made.days,
  );
  // Closing the browser's own dialog counts as a failure.
  const share = () => navigator.share({ url: made.link }).catch(() => {});
  const sharing = html`
    <button class="primary" onClick=${share}>${t("Share the link")}</button>`;
  return html`
    <p>${terms}</p>
    <${Link} invite=${made} />
    ${"share" in navigator && sharing}`;
}

/**
 * Spend an invitation on the guest here who has a name, or on a new player.
 * @param {string} invitation @param {string} name
 */
async function accept(invitation, name) {
  await restorePlayers();
  const known = knownAs(name);
  if (known && isMember(known)) {
    throw new Error(
      t("{name} is a member already, and needs no invitation.", {
        name: known.name,
      }),
    );
  }
  if (!known || known.class_id) {
    const { token } = await postOnce("players", { body: { name, invitation } });
    return keepPlayer({ token, name: name.trim(), member: true }, true);
  }
  if (known !== activePlayer() && !(await mayBecome(known))) {
    throw cancellation();
  }
  const { token } = known;
  await postAgain("me/membership", { token, body: { invitation } });
  return keepPlayer({ ...known, member: true }, true);
}

/**
 * Arriving by an invitation's link. Only the form spends the invitation, since
 * a chat's preview or a reload opens the link too.
 * @param {{rest?: string}} props
 */
export function Invited({ rest: invitation = "" }) {
  const player = activePlayer();
  const isGuest = player && !isMember(player) && !player.class_id;
  const [name, setName] = useState(isGuest ? usualName() : "");
  /** @param {import("../../ui/address.js").Here} here */
  async function join(here) {
    await accept(invitation, name);
    here.replace("#");
  }
  const needless = t(
    "You are a member already. Pass the link on, or use it for someone else " +
      "who plays on this device.",
  );
  return html`
    <${Page} title=${t("You are invited")}>
      <${Form} class="card stack" action=${t("Accept the invitation")}
        onRun=${join}>
        <p>${player && isMember(player) ? needless : WELCOME}</p>
        ${isGuest && html`<p>${KEEPS_GAMES}</p>`}
        <${OwnName} value=${name} onChange=${setName} />
      <//>
      <${PrivacyLink} />
    <//>`;
}
