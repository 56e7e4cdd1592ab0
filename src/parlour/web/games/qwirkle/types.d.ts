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
