// Saying which seat is yours, so that the sheet joins your own games.
import { asPlayer, usualName } from "../../../../app/players.js";
import { post } from "../../../../net/client.js";
import { html } from "../../../../ui/html.js";
import { Avatar, Problem } from "../../../../ui/widgets.js";
import { t } from "../../../../ui/words.js";
import { useWrite } from "../../../../ui/write.js";

/** @param {{sheet: import("./writing.js").Sheet}} props */
export function Claims({ sheet: { state, token } }) {
  const { run, busy, problem } = useWrite();
  const { code, seat, claimed } = state;

  const rows = state.names.map((name, number) => {
    const isOwn = number === seat;
    const free = () =>
      post("sheets/{code}/seats/{number}/free", { code, number, token });
    const claim = () =>
      asPlayer(usualName() ? null : name, ({ token }) =>
        post("sheets/{code}/seats/{number}/claim", { code, number, token }),
      );
    let control = null;
    if (isOwn || (claimed[number] && state.keeper)) {
      control = html`
        <button disabled=${busy} onClick=${() => run(free)}>
          ${isOwn ? t("Not me") : t("Free the seat")}
        </button>`;
    } else if (claimed[number]) control = html`<small>${t("Claimed")}</small>`;
    else if (seat === null) {
      control = html`
        <button disabled=${busy} aria-label=${t("I am {name}", { name })}
          onClick=${() => run(claim)}>${t("That’s me")}</button>`;
    }
    return html`
      <li>
        <${Avatar} player=${{ name }} seat=${number} />
        <b class="grow">${isOwn ? t("{name} (you)", { name }) : name}</b>
        ${control}
      </li>`;
  });
  const note = t(
    "Say which player you are. The game is then listed with your own, and " +
      "on a sheet in tiles you can ask for advice on this phone.",
  );
  return html`
    <p class="note">${note}</p>
    <ul class="list">${rows}</ul>
    <${Problem} message=${problem} />`;
}
