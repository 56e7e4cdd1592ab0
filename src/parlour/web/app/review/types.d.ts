// A review as the server lays it out; docs/review.md explains the report.

type Fact = Schemas["Fact"];
type Finding = Schemas["Finding"];
type ReviewedTurn = Schemas["ReviewedTurn"];
type Review = Schemas["Review"];

/** One game, as a review sees it. An export holds all that this imports. */
interface ReviewUI<V = View> {
  title: string;
  score(count: number): string;
  /** Draws a position, with moves made from it and a better one. */
  Position(props: {
    state: State<V>;
    made: Step[];
    better: string[];
    /** Its line or cards are marked, and brought into view. */
    fact?: Fact;
    /** Whether `made` is what could happen, and not what did. */
    playedOut?: boolean;
  }): unknown;
  /** More props for the table's `Play`, when a turn is tried from here. */
  aidsToPlay?(start: State<V>): object;
  /** Shows the moves of one turn in a line. */
  Moves(props: { moves: string[]; state: State<V> }): unknown;
  /** Shows, beside a fact's words, the pieces that it speaks of. */
  FactPicture(props: { fact: Fact; state: State<V> }): unknown;
  /** Where a position opens on the game's analysis board, if it has one. */
  analysisLink?(state: State<V>): string | null;
  /** What the player could see besides the board. */
  Aside(props: { state: State<V> }): unknown;
}
