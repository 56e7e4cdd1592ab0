// The field for your name, which also says whose history the game will join.
import { html } from "../../ui/html.js";
import { NameField } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { activePlayer, knownAs, usualName } from "../players.js";

/** @param {string} typed */
function noteOn(typed) {
  const known = knownAs(typed);
  if (known === activePlayer() && known) return "";
  if (known) return t("This device switches to {name}.", { name: known.name });
  const name = usualName();
  if (!name || !typed.trim()) return "";
  return t("That is a new player, whose games are kept apart from {name}’s.", {
    name,
  });
}

/** @param {{value: string, onChange(name: string): void}} props */
export function OwnName({ value, onChange }) {
  const note = noteOn(value);
  return html`
    <${NameField} label=${t("Your name")} value=${value} onChange=${onChange} />
    ${note && html`<p class="note">${note}</p>`}`;
}
