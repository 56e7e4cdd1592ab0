// What surrounds a review's screens: their layout, and their game's parts.
import { html, useContext, useLayoutEffect, useRef } from "../../ui/html.js";
import { ThemeButton } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { createContext } from "../../vendor/preact.js";

export const ReviewContext = createContext(/** @type {ReviewUI} */ ({}));

/** Return the parts of the game that is under review. */
export const useReviewUI = () => useContext(ReviewContext);

/**
 * @param {{title: string, back: unknown, stage: unknown, seat: number,
 *   lead?: unknown, foot?: unknown, playing?: boolean,
 *   children: unknown}} props
 *   What `lead` says stays in sight during play, when the panel may not.
 */
export function Frame(props) {
  const { title, back, stage, seat, lead, foot, playing, children } = props;
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => panel.current?.scrollTo(0, 0), [title]);
  // The control that led here is gone, and would leave the focus nowhere.
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus(), [playing]);
  return html`
    <main class="play review ${playing ? "playing" : ""}">
      <header class="bar">
        ${back || html`<span class="round" />`}
        <h1 class="banner ${playing ? "called" : ""}" tabindex="-1"
          ref=${heading}>${title}</h1>
        <${ThemeButton} />
      </header>
      ${lead}
      <div class="stage seat-${seat}">${stage}</div>
      ${foot}
      <section class="panel stack" aria-label=${t("The coach")} tabindex="0"
        ref=${panel}>${children}</section>
    </main>`;
}
