// A review as the server lays it out; docs/review.md explains the report.

type Choice = Schemas["Choice"];
type Fact = Schemas["Fact"];
type Finding = Schemas["Finding"];
type ReviewedTurn = Schemas["ReviewedTurn"];
type Review = Schemas["Review"];
type ReviewProgress = Schemas["ReviewProgress"];

/** Calls a route under one turn of a review. */
type AskTurn = (turn: number, path: string, body?: object) => Promise<any>;

/** One game, as the review's screens see it. */
interface ReviewUI {
  /** Draws a position, with moves made from it and a better one. */
  Position(props: {
    state: State<any>;
    made: Step[];
    better: string[];
    /** Its line or cards are marked, and brought into view. */
    fact?: Fact;
    /** Whether `made` is what could happen, and not what did. */
    playedOut?: boolean;
  }): unknown;
  Play(props: PlayProps<any>): unknown;
  /** Shows the moves of one turn in a line. */
  Moves(props: { moves: string[]; state: State<any> }): unknown;
  /** Shows, beside a fact's words, the pieces that it speaks of. */
  FactPicture(props: { fact: Fact; state: State<any> }): unknown;
  /** Where a position opens on the game's analysis board, if it has one. */
  analysisLink?(state: State<any>): string | null;
  /** What the player could see besides the board. */
  Aside(props: { state: State<any> }): unknown;
}
