// The class links that were opened were listed for the whole device.
import { devicePlayers } from "../../app/players.js";
import { storedFor } from "../stored.js";

/** @param {{id: string}[]} old */
export function upgrade(old) {
  const tokens = devicePlayers().map(({ token }) => token);
  for (const token of tokens.length ? tokens : [""]) {
    storedFor(token, "class-links", old).update((own) => [
      ...new Map([...own, ...old].map((link) => [link.id, link])).values(),
    ]);
  }
}
