// A brief state holds only the latest moves, so that its size stays flat.

/**
 * Return a state with its whole history, or null if that cannot be told from
 * the state before it.
 * @param {State} state @param {State | null} known
 * @returns {State | null}
 */
export function completed(state, known) {
  const { view, version, history_start } = state;
  if (!history_start) return state;
  if (!known?.view || version !== known.version + 1) return null;
  const earlier = known.view.history.slice(0, history_start);
  const history = [...earlier, ...view.history];
  const whole = /** @type {View} */ ({ ...view, history });
  return { ...state, history_start: 0, view: whole };
}
