// Reading the steps of a game's history.

export const CARDS_A_TURN = 2;

/** @param {string} move */
export const cardsOf = (move) => move.split(" ").slice(1).map(Number);

/** @param {PairsStep[]} steps @returns {Map<number, string>} */
export const facesIn = (steps) =>
  new Map(
    steps.flatMap(({ move, faces }) =>
      (faces ?? []).map((face, n) => [cardsOf(move)[n], face]),
    ),
  );

/**
 * Return the cards of the latest turn. The server sends no older faces.
 * @param {PairsView} view
 */
export const latestFaces = ({ history }) =>
  facesIn(history.slice(-CARDS_A_TURN));
