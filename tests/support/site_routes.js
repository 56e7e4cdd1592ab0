// Runs in a tab of the site, and lets Playwright's routes hold, answer or fail
// its calls to the app. Each call is first made as a request, and goes on to
// the app if that request gets as far as the static host.
(() => {
  if (window.isRouted) return;
  window.isRouted = true;
  const post = BroadcastChannel.prototype.postMessage;

  BroadcastChannel.prototype.postMessage = async function (message) {
    if (message.asking?.kind !== "request") return post.call(this, message);
    const tell = (news) =>
      this.onmessage({ data: { kind: "news", from: message.to, news } });
    const { id, address, ...call } = message.asking;
    const answer = await fetch(address, call).catch(() => null);
    if (!answer) return tell({ kind: "ended" });
    if (answer.headers.has("server")) return post.call(this, message);
    const [{ status, headers }, body] = [answer, await answer.bytes()];
    tell({ kind: "response", id, status, headers: [...headers], body });
  };
})();
