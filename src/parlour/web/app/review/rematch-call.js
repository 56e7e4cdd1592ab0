// Telling someone who is deep in a review that the others have started again.
import { useRead } from "../../net/read.js";
import { html, useState } from "../../ui/html.js";
import { Dialog } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { lookAt, seatToken } from "../seats.js";

const POLL_MS = 3000;
// A rematch that is over or closed is history, and no call to the table.
const TITLES = {
  waiting: t("A rematch is waiting for players"),
  playing: t("A rematch is being played"),
  over: "",
};

/** @param {{code: string}} props The table that the review is of. */
export function RematchCall({ code }) {
  const token = seatToken(code);
  const [putOffBy, putOff] = useState("");
  const isWanted = Boolean(token) && putOffBy !== token;
  const next = useRead(isWanted && (() => lookAt(code, token)), [token], {
    every: POLL_MS,
    until: (table) => !table || table.rematch,
  }).data?.rematch;
  const status = useRead(next ? () => lookAt(next, null) : null, [next], {
    every: POLL_MS,
    until: (table) => table?.status === "over",
  }).data?.status;
  const title = status && TITLES[status];
  // A rematch leaves out whoever resigned.
  const isSeated = useRead(
    next && title
      ? async () => Number.isInteger((await lookAt(next, token))?.seat)
      : null,
    [next, token],
  ).data;
  if (isSeated === null) return null;
  const close = () => putOff(token ?? "");
  return html`
    <${Dialog} title=${title} onClose=${close}>
      <p>
        ${isSeated && `${t("Your seat is waiting.")} `}
        ${t("This review stays with your games.")}
      </p>
      <div class="buttons">
        <button onClick=${close}>${t("Not yet")}</button>
        <button class="primary" onClick=${() => location.assign(`#${next}`)}>
          ${isSeated ? t("Join the rematch") : t("See the rematch")}
        </button>
      </div>
    <//>`;
}
