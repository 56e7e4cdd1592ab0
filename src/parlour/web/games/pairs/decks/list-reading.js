// Having the server read a list, which is sent no more often than it must be.
import { activePlayer } from "../../../app/players.js";
import { newId, post } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { useMemo } from "../../../ui/html.js";
import { within } from "./uploads.js";

export const FILE_MEGABYTES = 30;
const TYPING_MS = 400;

/**
 * What is not chosen is guessed. `isSwapped` turns the server's pairs round.
 * @typedef {{sheet?: string, encoding?: string, separator?: string,
 *   lines?: number, columns?: string, rows?: string, header?: boolean,
 *   isSwapped?: boolean}} Choices
 */

/**
 * Each list's readings so far, by their queries.
 * @type {WeakMap<File, Map<string, Promise<ListReading>>>}
 */
const readings = new WeakMap();

/** @param {File} list @param {Omit<Choices, "isSwapped">} choices */
async function read(list, choices) {
  const known = readings.get(list) ?? new Map();
  readings.set(list, known);
  const key = JSON.stringify(choices, Object.keys(choices).sort());
  if (!known.has(key)) {
    const body = within(list, FILE_MEGABYTES);
    const query = { ...choices, name: list.name, preview: true };
    const token = activePlayer()?.token;
    known.set(key, post("lists", { token, ...query, body }));
  }
  try {
    return /** @type {ListReading} */ (await known.get(key));
  } catch (error) {
    known.delete(key);
    throw error;
  }
}

/** @template T @param {T[]} two */
const turned = (two) => [...two].reverse();

/** @param {ListReading} reading @returns {ListReading} */
const swapped = (reading) => ({
  ...reading,
  columns: turned(reading.columns),
  languages: turned(reading.languages),
  pairs: reading.pairs.map(turned),
  halves: reading.halves.map(({ place, sides: [first, second] }) => ({
    place,
    sides: [second, first],
  })),
});

/**
 * Return the last reading of all, and whether it is of this list and choices.
 * @param {File} list @param {Choices} choices
 */
export function useReading(list, { isSwapped, ...query }) {
  const id = useMemo(newId, [list]);
  const { data, latest, problem } = useRead(
    () => read(list, query),
    [id, query],
    { after: TYPING_MS },
  );
  const reading = useMemo(
    () => (latest && isSwapped ? swapped(latest) : latest),
    [latest, isSwapped],
  );
  return { reading, isCurrent: Boolean(data), problem };
}
