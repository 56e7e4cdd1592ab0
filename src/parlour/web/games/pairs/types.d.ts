// The shapes that Pairs' modules share.

type PairsView = Schemas["PairsView"];
type PairsStep = Schemas["PairsStep"];
