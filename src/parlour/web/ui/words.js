// The page's sentences. `make messages` extracts each `t` and `tn` for gettext.

const LIST = new Intl.ListFormat("en-GB");

/** @typedef {Record<string, string | number | null>} Values */

/**
 * Return a whole sentence, with its `{named}` values put in.
 * @param {string} message @param {Values} values
 */
export const t = (message, values = {}) =>
  message.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/**
 * Return the sentence that suits a number, which it may show as `{count}`.
 * @param {string} one @param {string} many @param {number} count
 * @param {Values} [values]
 */
export const tn = (one, many, count, values) =>
  t(count === 1 ? one : many, { count, ...values });

/** "a, b and c". @param {(string | null)[]} words */
export const listed = (words) =>
  LIST.format(words.flatMap((word) => word ?? []));
