// Which tab runs the app. That tab, the keeper, passes on the others' messages.
//
// A phone freezes a tab that is out of sight, and a frozen tab would hold a Web
// Lock for ever. So a tab asks who the keeper is, and takes over if nobody
// answers. Nothing is lost if two tabs run the app: see `disk.js`.

const ANSWER_MS = 300;
const PING_MS = 500;
const MOST_UNANSWERED_PINGS = 4;

/**
 * Join the site's other tabs, and return how to reach the app.
 * @param {Start} start @param {string} tab This tab's id.
 * @param {(news: Answer | Notice) => void} onNews
 *   When the app has `ended`, nothing that was asked will be answered.
 */
export function joinTabs(start, tab, onNews) {
  const channel = new BroadcastChannel(start.home);
  /** @param {TabMessage} message */
  const post = (message) => channel.postMessage(message);
  /** @type {Keeper | null} */
  let keeper = null;
  /** @type {Worker | null} */
  let worker = null;
  /** What is asked while no keeper is known. @type {Asking[]} */
  let waiting = [];
  let [candidacy, unanswered, isNew] = [0, 0, true];
  const isKeeper = () => keeper?.tab === tab;

  /** @param {Answer | Notice} news */
  function spread(news) {
    const isOwn = "id" in news && news.id.startsWith(tab);
    if (!isOwn) post({ kind: "news", from: tab, news });
    hear(news);
  }

  /** @param {Answer | Notice} news */
  function hear(news) {
    if (news.kind === "ended") {
      stopWorker();
      [keeper, waiting] = [null, []];
    }
    onNews(news);
  }

  function stopWorker() {
    clearTimeout(candidacy);
    if (worker) worker.onmessage = worker.onerror = null;
    worker?.terminate();
    worker = null;
  }

  /** Start the app at once, and keep it unless another tab has it. */
  function stand() {
    if (keeper || worker) return;
    const script = new URL("./app-worker.js", import.meta.url);
    worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => spread(data);
    worker.onerror = ({ message }) =>
      spread({ kind: "ended", cause: message ?? `${script}` });
    worker.postMessage(start);
    post({ kind: "who" });
    candidacy = setTimeout(takeOver, ANSWER_MS);
  }

  /** @param {number} [after] When the keeper before began. */
  function takeOver(after = 0) {
    clearTimeout(candidacy);
    const since = Math.max(Date.now(), after + 1);
    follow({ tab, since, version: start.version });
    if (keeper) post({ kind: "keeper", keeper });
  }

  /** @param {Keeper} chosen */
  function follow(chosen) {
    [keeper, unanswered, isNew] = [chosen, 0, false];
    if (!isKeeper()) stopWorker();
    for (const asking of waiting.splice(0)) ask(asking);
  }

  /** @param {Keeper} other A tab that says that it is the keeper. */
  function meet(other) {
    if (other.tab === keeper?.tab && other.since === keeper.since) {
      unanswered = 0;
    } else if (isKeeper() && keeper && isLater(keeper, other)) {
      post({ kind: "keeper", keeper });
    } else if (!keeper || isLater(other, keeper)) {
      // A tab that has just opened has the latest version, which the store is
      // upgraded to. An older tab is served by it, until that tab reloads.
      if (isNew && worker && other.version !== start.version) {
        return takeOver(other.since);
      }
      if (isKeeper()) spread({ kind: "ended" });
      else if (keeper) hear({ kind: "ended" });
      follow(other);
    }
  }

  /** @param {Asking} asking */
  function ask(asking) {
    if (isKeeper()) worker?.postMessage(asking);
    else if (keeper) post({ kind: "ask", to: keeper.tab, asking });
    else if (asking.kind !== "close") {
      waiting.push(asking);
      stand();
    }
  }

  /** @param {MessageEvent<TabMessage>} event */
  channel.onmessage = ({ data }) => {
    if (data.kind === "keeper") meet(data.keeper);
    else if (data.kind === "reload") location.reload();
    else if (data.kind === "news") {
      if (data.from === keeper?.tab) hear(data.news);
    } else if (keeper && isKeeper()) {
      if (data.kind === "who") post({ kind: "keeper", keeper });
      else if (data.to === tab) worker?.postMessage(data.asking);
    }
  };

  // Pings are counted, not timed, since this tab may be the one that slept.
  // The keeper pings too: while it slept, it may have missed being replaced.
  setInterval(() => {
    if (!keeper || document.hidden) return;
    if (isKeeper()) unanswered = 0;
    if (++unanswered <= MOST_UNANSWERED_PINGS) return post({ kind: "who" });
    hear({ kind: "ended" });
    stand();
  }, PING_MS);
  addEventListener("pagehide", () => {
    if (isKeeper()) spread({ kind: "ended" });
  });
  stand();

  return { ask, reloadOthers: () => post({ kind: "reload" }) };
}

/** @param {Keeper} one @param {Keeper} other */
const isLater = (one, other) =>
  one.since === other.since ? one.tab > other.tab : one.since > other.since;
