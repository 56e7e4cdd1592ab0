// The shapes that Pairs' modules share.

type PairsView = Schemas["PairsView"];
type PairsStep = Schemas["PairsStep"];
type DeckData = Pick<FoundDeck, "title" | "languages" | "pairs">;
type DeckSide = DeckData["pairs"][number][number];
type ListedDeck = Schemas["ListedDeck"];
type FoundDeck = Schemas["FoundDeck"];
type ListReading = Schemas["ListReading"];
