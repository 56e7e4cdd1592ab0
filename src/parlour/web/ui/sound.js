// The chime that says it is your turn.
import { stored } from "../store/stored.js";

const NOTES_HZ = [659, 988];
const NOTE_SECONDS = 0.12;

export const wantsSound = stored("sound", false);

/** Return a function that chimes, if the player has asked for sound. */
function makeChime() {
  /** @type {AudioContext | undefined} */
  let audio;
  const wake = () => {
    if (wantsSound.value) (audio ??= new AudioContext()).resume();
  };
  // Browsers let sound start only from a tap or a key.
  addEventListener("click", wake);
  return () => {
    if (!wantsSound.value) return;
    wake();
    NOTES_HZ.forEach((frequency, index) => {
      if (!audio) return;
      const start = audio.currentTime + index * NOTE_SECONDS;
      const end = start + 4 * NOTE_SECONDS;
      const note = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start);
      volume.gain.exponentialRampToValueAtTime(0.001, end);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(end);
    });
  };
}

export const chime = makeChime();
