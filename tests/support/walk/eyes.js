// Runs in the page, and tells the walk what a person would see and press.
// It notes each change, so a hand that shows between two steps is caught too.
(() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  // A second press that comes later than this is no slip of the finger.
  const SLIP_MS = 400;
  let events = [];
  let controls = [];
  let lastSight = "";
  let press = { isMeant: false, isReady: false };
  let liftedAt = -Infinity;

  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const visible = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  const textOf = (selector) => tidy(visible(selector)[0]?.textContent);
  // Its backdrop covers the whole screen.
  const topDialog = () =>
    document.elementFromPoint(0, 0)?.closest("dialog") ?? undefined;
  const isReady = (control) =>
    !control.matches(":disabled") && !control.closest("[aria-disabled=true]");
  const labelOf = (control) =>
    tidy(control.ariaLabel ?? (control.labels?.[0] ?? control).textContent);
  const pageOf = (address) => address.split("#")[0];
  const isWayOut = (link) => pageOf(link.href) !== pageOf(location.href);
  const fieldsOf = (form) =>
    visible("input", form).map((input) => [labelOf(input), input.value]);

  const describe = (control) => ({
    label: labelOf(control),
    kind: control.type ?? "",
    value: String(control.value ?? ""),
    marks: [...control.classList],
    tile: control.dataset.tile ?? "",
    is_ready: isReady(control),
    is_on: control.ariaPressed === "true",
    section: control.closest("section[aria-label]")?.ariaLabel ?? "",
    curtain: tidy(control.closest(".curtain")?.textContent),
    dialog: control.closest("dialog")?.ariaLabel ?? "",
  });

  function notice() {
    const sight = {
      address: location.hash.slice(1),
      heading: textOf("h1"),
      curtain: textOf(".curtain"),
      rack: visible(".slot[data-tile]").map((slot) => slot.dataset.tile),
      player: visible("a[href='#players']").map(labelOf)[0] ?? "",
    };
    if (JSON.stringify(sight) !== lastSight) events.push({ sight });
    lastSight = JSON.stringify(sight);
    return sight;
  }

  // A change counts once it is drawn.
  new MutationObserver(() => requestAnimationFrame(notice)).observe(document, {
    attributes: true,
    characterData: true,
    childList: true,
    subtree: true,
  });
  const listen = (type, handle) => addEventListener(type, handle, true);
  listen("pointerdown", ({ target, timeStamp }) => {
    const control = target.closest(CONTROLS);
    press = {
      isMeant: timeStamp - liftedAt > SLIP_MS,
      isReady: Boolean(control) && isReady(control),
    };
  });
  listen("pointerup", ({ timeStamp }) => {
    liftedAt = timeStamp;
  });
  listen("click", ({ target }) => {
    const control = target.closest(CONTROLS);
    if (!control || !press.isMeant || !press.isReady) return;
    notice();
    const fields = control.form ? fieldsOf(control.form) : [];
    events.push({
      press: { ...describe(control), fields: Object.fromEntries(fields) },
    });
  });

  window.eyes = {
    /** Return what shows now, and all that happened since the last look. */
    look() {
      const sight = notice();
      const happened = events;
      events = [];
      controls = visible(CONTROLS, topDialog());
      return {
        sight,
        events: happened,
        controls: controls.map(describe),
        dialog: topDialog()?.ariaLabel ?? "",
        ways_out: visible("a[href]").filter(isWayOut).map(labelOf),
      };
    },
    /** Return a control of the last look. */
    control: (index) => controls[index],
    /** Return where to touch one, or null if something covers it. */
    aim(index) {
      const control = controls[index];
      if (!control?.isConnected) return null;
      const face = control.labels?.[0] ?? control;
      liftedAt = -Infinity;
      for (const scrolls of [false, true]) {
        if (scrolls) face.scrollIntoView({ block: "center" });
        const { x, y, width, height } = face.getBoundingClientRect();
        const point = [x + width / 2, y + height / 2];
        if (face.contains(document.elementFromPoint(...point))) return point;
      }
      return null;
    },
  };
})();
