// The menu's ways out of a position: taking a move back, and resigning.
import { call } from "../../net/api.js";
import { Confirm } from "../../ui/confirm.js";
import { html, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Problem } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";

/**
 * @param {{state: State, seats: Ticket[], token: string | null,
 *   onDone(): void}} props `seats` are this device's that are still in play.
 */
export function GiveUp({ state, seats, token, onDone }) {
  const { code, players, resigned, take_backs } = state;
  const [leaving, setLeaving] = useState(/** @type {Ticket | null} */ (null));
  const { run, busy, problem } = useWrite();
  if (state.status !== "playing" || !seats.length) return null;

  async function takeBack() {
    await call(code, "take-back", token, { take_backs });
    onDone();
  }
  async function resign() {
    await call(code, "resign", leaving?.token, {});
    onDone();
  }

  const people = players.filter(({ bot }) => !bot).length + resigned.length;
  const undo = html`
    <button disabled=${busy || !state.can_take_back}
      onClick=${() => run(takeBack)}>
      <${Icon} name="undo" />Take back my move
    </button>`;
  const shared = seats.length > 1;
  const verb = state.can_decline ? "Decline" : "Resign";
  const alone = state.can_decline ? "Decline the game" : "Resign";
  const resigns = seats.map(
    (ticket) => html`
      <button onClick=${() => setLeaving(ticket)}>
        ${shared ? `${verb} as ${ticket.name}` : alone}
      </button>`,
  );
  const othersPlayOn = players.length - resigned.length > 2;
  const cost = state.can_decline
    ? "Not everyone has moved yet, so it counts for nobody. "
    : "You come last. ";
  const confirm = html`
    <${Confirm} title=${shared ? `${verb} as ${leaving?.name}?` : `${alone}?`}
      yes="Yes, ${verb.toLowerCase()}" no="Play on" onYes=${resign}
      onClose=${() => setLeaving(null)}>
      ${players.length > 1 && cost}
      ${othersPlayOn ? "A bot plays on in your seat." : "The game ends here."}
    <//>`;
  const since = state.can_decline ? " once everyone has moved" : "";
  const stakes = state.counts
    ? `This game counts towards ratings${since}, unless a hint or a ` +
      "take-back is used."
    : "This game does not count towards ratings.";
  return html`
    <div class="buttons">${people === 1 && undo}${resigns}</div>
    <${Problem} message=${problem} />
    <p class="note">${stakes}</p>
    ${leaving && confirm}`;
}
