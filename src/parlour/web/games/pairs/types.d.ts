// The shapes that Pairs' modules share.

type PairsView = Schemas["PairsView"];
type PairsStep = Schemas["PairsStep"];
type DeckData = Pick<FoundDeck, "title" | "languages" | "pairs">;
type DeckSide = DeckData["pairs"][number][number];
type ListedDeck = Schemas["ListedDeck"];
type FoundDeck = Schemas["FoundDeck"];
type ListReading = Schemas["ListReading"];

/** What decides how a table's cards look. */
type Dress = Pick<State, "code" | "theme" | "deck">;
/** The URLs of a table's photos, by id. */
type Photos = Record<string, string>;
/** A colour, a path, and for a line its width. */
type CardShape = [string, string, number?];

/** The front of a card: shapes, a photo to fetch, or else its name alone. */
interface Face {
  name: string;
  shapes?: CardShape[];
  photo?: string;
  isText?: boolean;
  language?: string;
}
