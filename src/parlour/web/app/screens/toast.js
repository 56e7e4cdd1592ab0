// The passing message over a game.
import { useEffect, useRef, useState } from "../../ui/html.js";
import { howLeft } from "./outcome.js";
import { noticeText } from "./seats.js";

const TOAST_MS = 5000;

/** @param {number} index @param {State} state */
function standInText(index, { players, view }) {
  const { name } = players[view.history[index].seat];
  return `The computer failed, so a simple move was played for ${name}.`;
}

/**
 * Keep a passing message, and tell of whatever is not a plain move.
 * @param {State} state
 * @returns {[string, (message: string) => void]}
 */
export function useToast(state) {
  const { notices, stand_ins, resigned, take_backs } = state;
  const [toast, setToast] = useState({ message: "" });
  const told = useRef(state);
  useEffect(() => {
    const news = notices.slice(told.current.notices.length).map(noticeText);
    if (stand_ins.length > told.current.stand_ins.length) {
      news.push(standInText(stand_ins[stand_ins.length - 1], state));
    }
    for (const seat of resigned.slice(told.current.resigned.length)) {
      if (state.status === "playing" && seat !== state.seat) {
        const verb = howLeft(state, seat).toLowerCase();
        news.push(`${state.players[seat].name} ${verb}. A bot plays on.`);
      }
    }
    if (take_backs > told.current.take_backs) news.push("Move taken back.");
    told.current = state;
    if (news.length) setToast({ message: news.join(" ") });
  }, [notices.length, stand_ins.length, resigned.length, take_backs]);
  useEffect(() => {
    if (!toast.message) return;
    const timer = setTimeout(() => setToast({ message: "" }), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return [toast.message, (message) => setToast({ message })];
}
