// A few synthesised notes, so that there is nothing to download.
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

let audio = null;
let muted = false;
try {
  muted = localStorage.muted === "true";
} catch {
  // Storage is blocked, so the choice lasts only as long as the page.
}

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
  try {
    localStorage.muted = muted;
  } catch {
    // As above.
  }
}

export function play(name) {
  if (muted || audio?.state !== "running") return;
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS * 2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS * 2);
  });
}
