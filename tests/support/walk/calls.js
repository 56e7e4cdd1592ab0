// Runs in a tab of the site, and notes the calls that await the app's answer.
// They are messages between tabs and workers, which Playwright cannot see.
(() => {
  window.calls = new Set();

  function note(message) {
    const { kind, id } = message.asking ?? message.news ?? message;
    if (kind === "request") calls.add(id);
    if (kind === "response") calls.delete(id);
    if (kind === "ended") calls.clear();
  }
  const watched = (Port) =>
    class extends Port {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => note(data));
      }
      postMessage(message) {
        note(message);
        super.postMessage(message);
      }
    };
  window.Worker = watched(Worker);
  window.BroadcastChannel = watched(BroadcastChannel);
})();
