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

type Turn = ReturnType<typeof import("./turn.js").useTurn>;
type Drag = ReturnType<typeof import("./drag.js").useDrag>;
type SheetState = Schemas["SheetState"];
type SheetTurn = Schemas["SheetTurn"];
type Sheet = import("./companion/sheet/writing.js").Sheet;
type SheetMoment = import("./companion/sheet/turns.js").Moment;
type AnalysedMove = Schemas["AnalysedMove"];
