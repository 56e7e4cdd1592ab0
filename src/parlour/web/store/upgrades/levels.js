// Earlier releases kept every player's chosen levels under one key.
import { devicePlayers, lostPlayers } from "../../app/players.js";
import { storedFor } from "../stored.js";

/** @param {Record<string, string>} old By a game, a space and a token. */
export function upgrade(old) {
  const players = [...devicePlayers(), ...lostPlayers()].map((p) => p.token);
  for (const [key, level] of Object.entries(old)) {
    const [game, token] = key.split(" ");
    if (token && !players.includes(token)) continue;
    storedFor(token, `level.${game}`, "").set(level);
  }
}
