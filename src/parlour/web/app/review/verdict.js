// What the coach says of one turn, and the moves that it weighed.
import { GAMES } from "../games.js";
import { capital, counted, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";
import { useReviewUI } from "./context.js";
import { cost, isError, isJudged, percent, signed } from "./figures.js";

/** The move to draw beside the one made. @param {Finding} finding */
const betterThan = (finding) =>
  finding.verdict === "best" ? null : (finding.best[0]?.move ?? null);

/**
 * Draw a turn beside the better move, or else the choice that is picked.
 * @param {{state: State, made: Step[], finding: Finding,
 *   picked: string | null}} props
 */
export function TurnBoard({ state, made, finding, picked }) {
  const { Position } = useReviewUI();
  const before = made.slice(0, finding.index - finding.start);
  return html`
    <${Position} state=${state} made=${picked ? before : made}
      better=${picked ?? betterThan(finding)} />`;
}

/**
 * @param {{review: Review, state: State, title: string, moves: string[],
 *   points: number, finding: Finding, picked: string | null,
 *   pick(move: string | null): void, children: unknown}} props
 */
export function Verdict(props) {
  const { review, state, title, moves, points, finding } = props;
  const { Reason, Aside } = useReviewUI();
  const { verdict, points_lost, chance_lost, chance, reasons } = finding;
  const seat = state.view.turn;
  const losses = [
    points_lost > 0 && cost(points_lost, review),
    chance_lost && chance_lost >= 0.005 && `${percent(chance_lost)} chance`,
  ].filter(Boolean);
  // Where the coach names one of many equal moves, it is no news.
  const weighed = isError(finding) || points_lost || finding.best.length > 1;
  const judged = moves[finding.index - finding.start];
  const others = finding.best.filter(({ move }) => move !== judged);
  return html`
    <section class="card stack verdict seat-${seat}" aria-label="This turn">
      <div class="stack" role="status">
        <div class="row">
          <${Avatar} player=${state.players[seat]} seat=${seat} />
          <div class="grow">
            <div class="spread">
              <h2>${title}</h2>
              <span class="tag grade ${verdict}">
                ${isJudged(finding) ? capital(verdict) : "Not judged"}
              </span>
            </div>
            <small>
              ${losses.length
                ? `Gave up ${losses.join(" and ")}`
                : `Scored ${counted(points, GAMES[state.game].unit)}`}
            </small>
          </div>
        </div>
        ${reasons.map((text) => html`<p><${Reason} text=${text} /></p>`)}
      </div>
      ${props.children}
      <${Choices} ...${props} choices=${weighed ? others : []}
        played=${{ moves, points, points_lost, chance }}
        heading=${verdict === "best" ? "Or" : "Better"} />
      <${Aside} state=${state} />
    </section>`;
}

/**
 * Moves to choose between; the one that is pressed is drawn on the board.
 * @param {{state: State, choices: Choice[], heading: string,
 *   played?: Omit<Choice, "move"> & {moves: string[]},
 *   picked: string | null, pick(move: string | null): void}} props
 */
export function Choices({ state, choices, heading, played, picked, pick }) {
  const { Moves } = useReviewUI();
  const rows = [
    ...(played ? [{ ...played, move: null, label: "Played" }] : []),
    ...choices.map((choice, n) => ({
      ...choice,
      moves: [choice.move],
      label: n ? "Or" : heading,
    })),
  ];
  return html`
    <ul class="choices" aria-label="Moves to show on the board">
      ${rows.map(({ move, moves, label, points, points_lost, chance }) => html`
        <li>
          <button aria-pressed=${move === picked} onClick=${() => pick(move)}>
            <small>${label}</small>
            <span class="grow">
              <${Moves} moves=${moves} state=${state} />
            </span>
            ${chance !== null && html`
              <span class="worth">
                <b>${counted(points ?? 0, GAMES[state.game].unit)}</b>
                <small>
                  ${points_lost > 0 && `${signed(-points_lost)} · `}
                  ${percent(chance)} to win
                </small>
              </span>`}
          </button>
        </li>`)}
    </ul>`;
}
