// The shapes that Pairs' modules share.

interface PairsView extends View {
  cards: string[];
}
