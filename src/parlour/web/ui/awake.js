// Keeping a screen that only shows the board from going to sleep.
import { useEffect } from "./html.js";

const FRAME_MS = 1000;
const PICTURE_PX = 16;

/** Hold the browser's wake lock. @param {AbortSignal} signal */
function holdLock(signal) {
  async function ask() {
    if (document.hidden) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      if (signal.aborted) lock.release();
      else signal.addEventListener("abort", () => lock.release());
    } catch {
      // A device may refuse, as when its battery is low.
    }
  }
  // The lock is lost whenever the page is hidden.
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

/**
 * Plain http has no wake lock. Chromium and Firefox stay awake while a video
 * plays from a stream, however small and silent; Safari does not.
 * @param {AbortSignal} signal
 */
function playVideo(signal) {
  const canvas = document.createElement("canvas");
  if (!canvas.captureStream) return;
  canvas.width = PICTURE_PX;
  canvas.height = PICTURE_PX;
  const pen = canvas.getContext("2d");
  const video = document.createElement("video");
  video.className = "awake";
  video.setAttribute("aria-hidden", "true");
  video.tabIndex = -1;
  video.muted = true;
  video.playsInline = true;
  video.srcObject = canvas.captureStream();
  document.body.append(video);
  function frame() {
    pen?.fillRect(0, 0, PICTURE_PX, PICTURE_PX);
    // A browser may pause it, or refuse to play it until someone has tapped.
    if (video.paused) video.play().catch(() => {});
  }
  const timer = setInterval(frame, FRAME_MS);
  frame();
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    video.remove();
    video.srcObject = null;
  });
}

/** Keep the screen on while `wanted`. @param {boolean} wanted */
export function useAwake(wanted) {
  useEffect(() => {
    if (!wanted) return;
    const awake = new AbortController();
    if ("wakeLock" in navigator) holdLock(awake.signal);
    else playVideo(awake.signal);
    return () => awake.abort();
  }, [wanted]);
}
