// Choosing the language in which each side is read aloud.
import { html } from "../../../ui/html.js";
import { typed } from "../../../ui/widgets.js";

// Those for which phones commonly have a voice.
const TAGS = (
  "ar bg bn ca cs cy da de el en es et fa fi fr ga he hi hr hu id is it ja " +
  "ko lt lv ms nb nl pl pt ro ru sk sl sr sv sw ta th tr uk ur vi zh"
).split(" ");
const LABELS = ["First cards’ language", "Second cards’ language"];

/** @param {{value: string[], onChange(tags: string[]): void}} props */
export function Languages({ value, onChange }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const options = [...new Set([...TAGS, ...value.filter(Boolean)])]
    .map((tag) => ({
      tag,
      name: TAGS.includes(tag) ? `${names.of(tag)}` : tag,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  /** @param {number} index */
  const change = (index) =>
    typed((to) => onChange(value.map((old, n) => (n === index ? to : old))));
  return html`
    <section class="card stack" aria-label="Reading aloud">
      <p><b>Reading aloud</b><small>So that each card sounds right.</small></p>
      ${LABELS.map(
        (label, index) => html`
        <label class="field">
          ${label}
          <select value=${value[index]} onChange=${change(index)}>
            <option value="">The device’s own</option>
            ${options.map(
              ({ tag, name }) => html`
              <option value=${tag}>${name}</option>`,
            )}
          </select>
        </label>`,
      )}
    </section>`;
}
