// A review that the server has finished, whose turns can be tried again.
import { request } from "../../net/api.js";
import { usePatience } from "../../net/preparing.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { loadStyles } from "../../ui/styles.js";
import { GAMES } from "../games.js";
import { PuzzleOffer } from "../puzzles/offer.js";
import { Page, Unreachable } from "../screens/frame.js";
import { ReviewScreen } from "./screen.js";

// Asking fetches the whole review, so it is done only during a long wait.
const FIRST_LOOK_MS = 1000;
const NEXT_LOOK_MS = 5000;

/**
 * Return whether the server is preparing its engine, while a call waits.
 * @param {string} path @param {boolean} waiting
 */
export function usePreparing(path, waiting, token = "") {
  const [preparing, setPreparing] = useState(false);
  useEffect(() => {
    let wanted = waiting;
    async function look() {
      if (!wanted) return;
      /** @type {ReviewProgress | null} */
      const answer = await request(path, token).catch(() => null);
      if (wanted) setPreparing(Boolean(answer?.preparing));
      setTimeout(look, NEXT_LOOK_MS);
    }
    setPreparing(false);
    setTimeout(look, FIRST_LOOK_MS);
    return () => {
      wanted = false;
    };
  }, [path, waiting]);
  return preparing;
}

/** @param {{path: string, review: Review}} props */
export function Finished({ path, review }) {
  const { game } = review.report;
  const [ui, setUI] = useState(/** @type {ReviewUI | null} */ (null));
  const [failed, setFailed] = useState(false);
  const [calls, setCalls] = useState(0);
  const preparing = usePreparing(path, calls > 0);
  const patiently = usePatience(preparing);
  useEffect(() => {
    const styled = loadStyles([`games/${game}/review.css`]);
    Promise.all([GAMES[game].loadReview(), styled]).then(
      ([parts]) => setUI(parts),
      () => setFailed(true),
    );
  }, [game]);
  if (failed) return html`<${Unreachable} />`;
  if (!ui) return html`<${Page} title="Review" />`;

  /** @type {AskTurn} */
  function ask(turn, route, body) {
    const call = () => request(`${path}/turns/${turn}/${route}`, null, body);
    setCalls((count) => count + 1);
    return patiently(call).finally(() => setCalls((count) => count - 1));
  }

  const label = review.table ? "Back to the table" : "Home";
  const back = html`
    <a class="round" href="#${review.table?.code ?? ""}" aria-label=${label}
      title=${label}><${Icon} name="back" /></a>`;
  const puzzles = review.table && html`<${PuzzleOffer} path=${path} />`;
  return html`
    <${ReviewScreen} review=${review} ui=${ui} back=${back} ask=${ask}
      preparing=${preparing} puzzles=${puzzles} />`;
}
