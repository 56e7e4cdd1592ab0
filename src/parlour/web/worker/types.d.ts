/** One version of the page. `server/page_files.py` writes it in worker.js. */
declare const PAGE: {
  /** Such as "static/0123456789ab/", from the page's address. */
  folder: string;
  /** The files in that folder which the page can need. */
  files: string[];
  /** Python's packs, from the page's address. Only the site has any. */
  packs: string[];
};
