// Short synthesised sounds, so nothing is downloaded, and what a phone does in the hand. The mute button stops both.
import { keep, recall } from "./preferences.js";

// `notes` are in hertz, and the last one lasts `held` beats. `felt` alternates milliseconds of vibration and of rest.
const TUNES = {
  turn: { notes: [660], felt: [25] },
  buzz: { notes: [220, 220], wave: "square", loud: 0.08, felt: [45] },
  tick: { notes: [1320], beat: 0.06, wave: "sine", felt: [30] },
  right: { notes: [523, 659, 784], beat: 0.075, held: 4, felt: [30, 50, 30] },
  wrong: { notes: [185, 139], beat: 0.14, held: 2.5, wave: "sawtooth", loud: 0.1, felt: [220] },
  whistle: { notes: [2350, 2500, 2350, 2500, 2350, 2500], beat: 0.04, held: 6, wave: "sine", loud: 0.07 },
  win: { notes: [523, 523, 659, 784, 659, 784, 1047], beat: 0.12, held: 7, felt: [60, 60, 60, 60, 260] },
  loss: { notes: [392, 349, 330, 262], beat: 0.2, held: 3, felt: [150] },
  end: { notes: [523, 659, 784, 1047], held: 4, felt: [60, 60, 60] },
};
const button = document.getElementById("mute");
let audio;

function setMuted(muted) {
  button.setAttribute("aria-pressed", muted);
  keep("muted", muted);
}

/** A locked screen or a call suspends the sound, and nothing else brings it back. */
function resume() {
  if (audio && audio.state !== "running" && !document.hidden) audio.resume().catch(() => {});
}

/** `felt` is for what concerns this very player. `higher` is in semitones. */
export function play(name, { felt = false, higher = 0 } = {}) {
  if (!audio || !TUNES[name] || button.getAttribute("aria-pressed") === "true") return;
  const { notes, beat = 0.11, held = 1, wave = "triangle", loud = 0.2 } = TUNES[name];
  if (felt && TUNES[name].felt) navigator.vibrate?.(TUNES[name].felt);
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * beat;
    const end = start + beat * (index === notes.length - 1 ? held : 1);
    const note = new OscillatorNode(audio, { type: wave, frequency, detune: 100 * higher });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loud, start);
    volume.gain.exponentialRampToValueAtTime(0.01, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  });
}

setMuted(recall("muted") === "true");
button.addEventListener("click", () => setMuted(button.getAttribute("aria-pressed") !== "true"));
// Browsers allow sound only after a gesture.
for (const type of ["pointerup", "touchend", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    resume();
  });
}
document.addEventListener("visibilitychange", resume);
document.addEventListener("clock:last-second", ({ detail: seconds }) => {
  // A question's own sound matters more.
  if (document.querySelector(".media.is-playing")) return;
  play("tick", { felt: Boolean(document.querySelector("[data-hurried]")), higher: -2 * seconds });
});
