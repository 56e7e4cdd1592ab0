// The passing message over a game.
import { useEffect, useRef, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { noticeText } from "./seat-list.js";

const TOAST_MS = 5000;

/**
 * Say what has happened, other than a plain move.
 * @param {State} before @param {State} state
 */
function newsOf(before, state) {
  const { players, view, status } = state;
  const news = state.notices.slice(before.notices.length).map(noticeText);
  for (const move of state.stand_ins.slice(before.stand_ins.length).slice(-1)) {
    const { name } = players[view.history[move].seat];
    news.push(
      t("The computer failed, so a simple move was played for {name}.", {
        name,
      }),
    );
  }
  for (const seat of state.resigned.slice(before.resigned.length)) {
    if (status !== "playing" || seat === state.seat) continue;
    const { name } = players[seat];
    news.push(
      state.declined.includes(seat)
        ? t("{name} declined. A bot plays on.", { name })
        : t("{name} resigned. A bot plays on.", { name }),
    );
  }
  if (state.take_backs > before.take_backs) news.push(t("Move taken back."));
  // With no new version, it was this device's own hint, which asked first.
  const isNew = state.version > before.version;
  if (isNew && before.counts && !state.counts && status === "playing") {
    news.push(t("The game no longer counts towards ratings."));
  }
  return news.join(" ");
}

/**
 * Keep a passing message, and tell of whatever is not a plain move.
 * @param {State} state
 * @returns {[string, (message: string) => void]}
 */
export function useToast(state) {
  const [toast, setToast] = useState({ message: "" });
  const told = useRef(state);
  useEffect(() => {
    const message = newsOf(told.current, state);
    told.current = state;
    if (message) setToast({ message });
  }, [state]);
  useEffect(() => {
    if (!toast.message) return;
    const timer = setTimeout(() => setToast({ message: "" }), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return [toast.message, (message) => setToast({ message })];
}
