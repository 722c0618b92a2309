// A few synthesised notes, so that there is nothing to download.
import { load, save } from "../shared/storage.js";

const TUNES = {
  seated: [523, 784],
  tick: [440],
  reveal: [880],
  grab: [240],
  won: [659, 880, 1175],
  lost: [330],
  wrong: [196, 147],
  victory: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_SECONDS = 0.08;

/** @type {AudioContext | null} */
let audio = null;
let muted = load("localStorage", "muted") === true;

// Browsers allow sound only after a gesture. Not pointerdown: starting it up would slow a grab.
for (const gesture of ["click", "keyup"]) addEventListener(gesture, wake);

function wake() {
  if (muted) return;
  audio ??= new AudioContext();
  audio.resume();
}

export const isMuted = () => muted;

export function toggleSound() {
  muted = !muted;
  save("localStorage", "muted", muted);
}

/** @param {keyof TUNES} name */
export function play(name) {
  if (muted || audio?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS * 2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS * 2);
  }
}
