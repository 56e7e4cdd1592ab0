// A review as the server lays it out; docs/review.md explains the report.

interface Choice {
  move: string;
  points: number | null;
  points_lost: number;
  chance: number | null;
}

interface Finding {
  start: number;
  end: number;
  index: number;
  verdict: string;
  best: Choice[];
  points_lost: number;
  chance_lost: number | null;
  chance: number | null;
  reasons: string[];
}

interface ReviewedTurn extends Finding {
  number: number;
  seat: number;
  moves: string[];
  points: number;
  scores: number[];
}

interface Review {
  report: {
    game: string;
    rules: string;
    method: string;
    winners: number[];
    turns: ReviewedTurn[];
    players: {
      name: string;
      score: number;
      points_lost: number;
      accuracy: number | null;
      costliest: number[];
      luck: number | null;
    }[];
    position: { seat: number; best: Choice[] } | null;
  };
  table: { code: string; theme: string; words: string[] } | null;
  bots: (string | null)[];
  warnings: string[];
  history: Step[];
  /** The mover's view before each move and after the last, less history. */
  views: View[];
}

/** Calls a route under one turn of a review. */
type AskTurn = (turn: number, path: string, body?: object) => Promise<any>;

/** One game, as the review's screens see it. */
interface ReviewUI {
  /** Draws a position, with moves made from it and a better one. */
  Position(props: {
    state: State<any>;
    made: Step[];
    better: string | null;
  }): unknown;
  Play(props: PlayProps<any>): unknown;
  /** Shows the moves of one turn in a line. */
  Moves(props: { moves: string[] }): unknown;
  /** Shows one of the coach's sentences. */
  Reason(props: { text: string }): unknown;
  /** What the player could see besides the board. */
  Aside(props: { state: State<any> }): unknown;
}
