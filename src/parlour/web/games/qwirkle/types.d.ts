// The shapes that Qwirkle's modules share.

interface QwirkleView extends View {
  hand: string[];
  hand_sizes: number[];
  bag_size: number;
  board: string[];
  unseen: Record<string, number>;
}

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
