// Short messages between the seats of a table.
import { get, postOnce } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import {
  html,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { Dialog, Problem, typed } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { Form } from "../../ui/write.js";
import { bookmarkAt } from "../bookmarks.js";
import { when } from "./game-list.js";

const LONGEST_MESSAGE = 200;
// More than this would cover the table's heading.
const LONGEST_PREVIEW = 70;

/** @typedef {Schemas["TableMessage"]} TableMessage */

/** @param {TableMessage} message */
function preview({ name, text }) {
  const letters = [...text];
  const isLong = letters.length > LONGEST_PREVIEW;
  const start = letters.slice(0, LONGEST_PREVIEW).join("");
  return t("{name}: {text}", { name, text: isLong ? `${start}…` : text });
}

/**
 * The button that opens a table's messages, and shows that some are new.
 * @param {{state: State, viewer: Place, isShared: boolean, lastMessage: number,
 *   tell(news: string): void}} props
 */
export function Messages({ state, viewer, isShared, lastMessage, tell }) {
  const { code, seat, players } = state;
  const call = { code, token: viewer.token };
  const [isOpen, setOpen] = useState(false);
  const [draft, setDraft] = useState("");
  // A player who is forgotten changes their name, and takes their words along.
  const { latest, problem, reload } = useRead(
    (lastMessage > 0 || isOpen) && (() => get("tables/{code}/messages", call)),
    [call, lastMessage, players],
  );
  const messages = latest?.messages ?? [];
  const bookmark = bookmarkAt(viewer.player, code);
  const unread = messages.filter(
    (each) => each.number > bookmark.message && each.seat !== seat,
  );
  const newest = unread.at(-1);
  useEffect(() => {
    if (newest && isOpen) bookmark.moveTo({ message: newest.number });
    else if (newest) tell(preview(newest));
  }, [newest?.number, isOpen]);

  async function send() {
    const body = { text: draft };
    await postOnce("tables/{code}/messages", { ...call, body });
    // Whatever was typed while the answer came is the next message.
    setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
    reload();
  }
  const writer = isShared
    ? t("A message from {name}", { name: viewer.name })
    : t("Your message");
  const dialog = html`
    <${Dialog} title=${t("Messages")} onClose=${() => setOpen(false)}>
      <${Thread} messages=${messages} />
      <${Problem} message=${problem} unasked />
      <${Form} class="inline" action=${t("Send")} onRun=${send}>
        <label class="field">
          ${writer}
          <input value=${draft} onInput=${typed(setDraft)} required dir="auto"
            maxlength=${LONGEST_MESSAGE} autocomplete="off"
            enterkeyhint="send" />
        </label>
      <//>
    <//>`;
  const label = newest
    ? tn("Messages: {count} new", "Messages: {count} new", unread.length)
    : t("Messages");
  return html`
    <${IconButton} name="message" label=${label} data-unread=${Boolean(newest)}
      onClick=${() => setOpen(true)} />
    ${isOpen && dialog}`;
}

/** @param {{messages: TableMessage[]}} props */
function Thread({ messages }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // The list has no size until its dialog has been shown.
    const frame = requestAnimationFrame(() =>
      list.current?.scrollTo(0, list.current.scrollHeight),
    );
    return () => cancelAnimationFrame(frame);
  }, [messages.at(-1)?.number]);
  if (!messages.length) {
    const note = t("Only the players at this table see these messages.");
    return html`<p class="note">${note}</p>`;
  }
  const rows = messages.map(
    ({ number, name, seat, text, at }) => html`
      <li key=${number} class="seat-${seat}">
        <small><bdi>${name}</bdi> · ${when(at)}</small>
        <p dir="auto">${text}</p>
      </li>`,
  );
  return html`
    <ol class="thread" ref=${list} tabindex="0" aria-live="polite"
      aria-label=${t("Messages, oldest first")}>${rows}</ol>`;
}
