// The layout of a review: a bar, the board, a panel of words and a footer.
import { html, useLayoutEffect, useRef } from "../../ui/html.js";
import { ThemeButton } from "../../ui/widgets.js";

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
      <section class="panel stack" aria-label="The coach" tabindex="0"
        ref=${panel}>${children}</section>
    </main>`;
}
