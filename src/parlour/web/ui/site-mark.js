// Which kind of page this is. It is apart from `net/host.js`, since an exported
// review asks too, and holds nothing of `net/`.

/** False on the site that `make site` writes, whose page has this mark. */
export const HAS_SERVER = !document.querySelector("meta[name=parlour-site]");
