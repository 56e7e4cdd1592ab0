// The shapes that Qwirkle's modules share.

type QwirkleView = Schemas["QwirkleView"];

interface Cell {
  row: number;
  column: number;
}

interface Placed extends Cell {
  tile: string;
}

/** A tile in a hand; the id tells twins apart. */
interface Held {
  id: number;
  tile: string;
}

interface Point {
  x: number;
  y: number;
}

/** What the server's list of legal moves allows of a part-built turn. */
interface Offers {
  /** The cells that an opening covers. */
  opening: Cell[];
  /** The legal move that places just these. */
  move(tiles: Placed[]): { move: string; points: number } | undefined;
  /** Whether a turn can stand like this. */
  allows(tiles: Placed[]): boolean;
  /** Every tile and cell that can come next. */
  after(tiles: Placed[]): Placed[];
}

/** What the analysis board shows. The mover's score comes first. */
interface Position {
  rules: string;
  /** A tile here may be a code that was mistyped. */
  board: Placed[];
  hand: string[];
  scores: number[];
  /** The sizes of the other hands, if they do not follow from the rest. */
  others: number[];
}

/** A frame round some cells: a line that scored, or a cell to look at. */
interface Outline {
  cells: Cell[];
  kind: "line" | "chosen" | "fault" | "fact";
  label?: string;
}

type SheetState = Schemas["SheetState"];
type SheetTurn = Schemas["SheetTurn"];
type Sheet = import("./companion/sheet/writing.js").Sheet;
type SheetMoment = import("./companion/sheet/turns.js").Moment;
type AnalysedMove = Schemas["AnalysedMove"];
