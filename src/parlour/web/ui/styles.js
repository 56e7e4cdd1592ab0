// Style sheets that are fetched when a screen first wants them.

/** @param {string} path @returns {Promise<unknown>} */
function loadSheet(path) {
  const { href } = new URL(`../${path}`, import.meta.url);
  if (document.querySelector(`link[href="${href}"][data-loaded]`)) {
    return Promise.resolve();
  }
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = href;
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = () => resolve(link.toggleAttribute("data-loaded"));
    link.onerror = reject;
  });
}

/**
 * Add style sheets to the page in order, and wait until they apply.
 * @param {string[]} paths Each is relative to the page's folder.
 */
export const loadStyles = (paths) => Promise.all(paths.map(loadSheet));
