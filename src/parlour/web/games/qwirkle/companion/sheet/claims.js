// Saying which seat is yours, so that the sheet joins your own games.
import { activePlayer, asPlayer, UNNAMED } from "../../../../app/players.js";
import { request } from "../../../../net/api.js";
import { html } from "../../../../ui/html.js";
import { Avatar, Problem } from "../../../../ui/widgets.js";
import { useWrite } from "../../../../ui/write.js";

/** @typedef {import("./following.js").Seen} Seen */

/** @param {Seen & {take(seen: Seen): void}} props */
export function Claims({ state, token, take }) {
  const { run, busy, problem } = useWrite();

  /** @param {number} seat @param {string} action @param {string | null} as */
  async function change(seat, action, as) {
    const path = `sheets/${state.code}/seats/${seat}/${action}`;
    take({ state: await request(path, as, {}), token: as });
  }

  /** @param {number} seat */
  function claim(seat) {
    const active = activePlayer();
    const isNamed = active && active.name !== UNNAMED;
    // The keeper may not be the player who is active on this device.
    if (state.keeper && token !== active?.token) {
      return change(seat, "claim", token);
    }
    return asPlayer(isNamed ? null : state.names[seat], (player) =>
      change(seat, "claim", player.token),
    );
  }

  /** @param {number} seat */
  function control(seat) {
    const isOwn = seat === state.seat;
    if (isOwn || (state.claimed[seat] && state.keeper)) {
      return html`
        <button disabled=${busy}
          onClick=${() => run(() => change(seat, "free", token))}>
          ${isOwn ? "Not me" : "Free the seat"}
        </button>`;
    }
    if (state.claimed[seat]) return html`<small>Claimed</small>`;
    if (state.seat !== null) return null;
    return html`
      <button disabled=${busy} aria-label="I am ${state.names[seat]}"
        onClick=${() => run(() => claim(seat))}>That’s me</button>`;
  }

  const rows = state.names.map(
    (name, seat) => html`
      <li>
        <${Avatar} player=${{ name }} seat=${seat} />
        <b class="grow">${name}${seat === state.seat && " (you)"}</b>
        ${control(seat)}
      </li>`,
  );
  return html`
    <p class="note">
      ${"Say which player you are. The game is then listed with your own, and "}
      on a sheet in tiles you can ask for advice on this phone.
    </p>
    <ul class="list">${rows}</ul>
    <${Problem} message=${problem} />`;
}
