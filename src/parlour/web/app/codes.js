// Reading a table's code, as it is typed or found in a link.

export const CODE_LENGTH = 8;

/** As the server reads it, so that one table has one name here. */
export const readCode = (/** @type {string} */ typed) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/%20|[^0-9A-Z]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

/** "ABCD-1234". @param {string} code */
export const showCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;
