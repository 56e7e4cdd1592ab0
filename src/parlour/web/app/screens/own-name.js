// The field for your name, which also says whose history the game will join.
import { html } from "../../ui/html.js";
import { NameField } from "../../ui/widgets.js";
import { activePlayer, knownAs, UNNAMED } from "../players.js";

/** @param {{value: string, onChange(name: string): void}} props */
export function OwnName({ value, onChange }) {
  const active = activePlayer();
  const hasName = active && active.name !== UNNAMED;
  const isSomeoneNew = hasName && value.trim() && !knownAs(value);
  const note = html`
    <p class="note">
      That is a new player, whose games are kept apart from ${active?.name}’s.
    </p>`;
  return html`
    <${NameField} label="Your name" value=${value} onChange=${onChange} />
    ${isSomeoneNew && note}`;
}
