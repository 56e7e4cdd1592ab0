// After a game against the computer: the level that now suits the player.

import { html, useEffect, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { NUMBERED } from "../levels.js";
import { playComputer } from "../opening.js";
import { activePlayer, getMe } from "../players.js";

/** @param {{state: State, token: string | undefined}} props */
export function NextLevel({ state: { game, players }, token }) {
  const [level, setLevel] = useState("");
  const { run, busy, problem } = useWrite();
  const played = players.find(({ bot }) => bot)?.bot ?? "";
  const isDuel = players.length === 2 && NUMBERED.includes(played);
  useEffect(() => {
    if (!isDuel || !token || token !== activePlayer()?.token) return;
    // The offer is an extra, so a failure needs no word.
    getMe(token).then(
      ({ levels }) => setLevel(levels[game]),
      () => {},
    );
  }, []);
  if (!level || level === played) return null;
  const direction = Number(level) > Number(played) ? "Move up to" : "Try";
  return html`
    <button disabled=${busy}
      onClick=${() => run(() => playComputer(game, level))}>
      ${direction} level ${level}
    </button>
    <${Problem} message=${problem} />`;
}
