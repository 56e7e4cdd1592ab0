// The log of moves. It draws the latest, so that a long game stays quick.
import { TABLES } from "../../games/tables.js";
import { html, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { noticeText } from "./seat-list.js";

const MOVES_A_PAGE = 50;

/** @param {{state: State}} props */
export function Log({ state }) {
  const [most, setMost] = useState(MOVES_A_PAGE);
  const { history } = state.view;
  const first = Math.max(0, history.length - most);
  const entries = history.slice(first).map((_, offset) => {
    const index = first + offset;
    return html`<${Entry} key=${index} state=${state} index=${index} />`;
  });
  const earlier = html`
    <li key="earlier">
      <button class="quiet" onClick=${() => setMost(most + MOVES_A_PAGE)}>
        ${t("Show earlier moves")}
      </button>
    </li>`;
  const list = html`
    <ol tabindex="0" aria-label=${t("Moves, newest first")}>
      ${entries.reverse()}${first > 0 && earlier}
    </ol>`;
  return html`
    <section class="log">
      <h2 class="label">${t("Moves")}</h2>
      ${state.notices.map((n) => html`<p class="note">${noticeText(n)}</p>`)}
      ${history.length ? list : html`<p class="note">${t("None yet.")}</p>`}
    </section>`;
}

/** @param {{state: State, index: number}} props */
function Entry({ state, index }) {
  const step = state.view.history[index];
  const standIn = html`
    <small class="stand-in">
      ${t("A simple move, as the computer failed.")}
    </small>`;
  return html`
    <li class="seat-${step.seat}">
      <span class="unseen">${TABLES[state.game].describe(step, state)}</span>
      <span class="entry" aria-hidden="true">
        <b>${state.players[step.seat].name}</b>
        <span class="grow">${TABLES[state.game].picture(step, state)}</span>
        ${step.points > 0 && html`<b>+${step.points}</b>`}
      </span>
      ${state.stand_ins.includes(index) && standIn}
    </li>`;
}
