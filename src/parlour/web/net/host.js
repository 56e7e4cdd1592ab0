// Where the app runs: on a server, or in this browser.

/** False on the site that `make site` writes, whose page has this mark. */
export const HAS_SERVER = !document.querySelector("meta[name=parlour-site]");
