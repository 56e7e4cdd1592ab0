// Players' names in sentences. This needs no server, so a review can use it.
import { listed, t } from "../ui/words.js";

/** What a player is called until they give a name. */
export const UNNAMED = /* data */ "You";

/** "Ann wins". @param {(string | null)[]} names The winners'. */
export function whoWon(names) {
  if (names.length > 1) return t("{names} draw", { names: listed(names) });
  const [name] = names;
  return name === UNNAMED ? t("You win") : t("{name} wins", { name });
}
