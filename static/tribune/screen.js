// A projector, with or without the host's controls.
import { confetti } from "../live/effects.js";
import { play } from "../live/sounds.js";
import { facts, sayWhenLoaded } from "./cues.js";

const SMALLEST = 0.2;
const STEPS = 7;
const TUNES = { ask: "turn", reveal: "right", over: "win" };
// When the winner's step rises: see screen.css.
const WINNER_SHOWN_MS = 1600;
// What a presenter's clicker sends.
const ONWARD = ["ArrowRight", "PageDown"];
const toasts = document.getElementById("toasts");
let phase = facts().phase;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Gives each box the largest text that it can hold whole. */
function fit() {
  document.body.classList.add("is-fitting");
  for (const box of document.querySelectorAll("[data-fit]")) {
    box.style.removeProperty("--fit");
    if (!overflows(box)) continue;
    let [fits, tooLarge] = [SMALLEST, 1];
    for (let step = 0; step < STEPS; step++) {
      const tried = (fits + tooLarge) / 2;
      box.style.setProperty("--fit", tried);
      if (overflows(box)) tooLarge = tried;
      else fits = tried;
    }
    box.style.setProperty("--fit", fits);
  }
  document.body.classList.remove("is-fitting");
}

function reload() {
  const source = document.querySelector(".host-dialog[open] [data-loads]");
  if (source) htmx.trigger(source, "reload");
}

document.addEventListener("room:updated", () => {
  fit();
  if (facts().phase === phase) return;
  phase = facts().phase;
  // A tune would cover the start of a question's own sound.
  if (!document.querySelector(".media--sound")) play(TUNES[phase]);
  if (phase === "over") setTimeout(confetti, WINNER_SHOWN_MS);
  document.getElementById("answers")?.close();
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("#full-screen")) {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  }
  const dialog = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
  if (!dialog) return;
  dialog.showModal();
  dialog.prepend(toasts);
  dialog.addEventListener("close", () => document.getElementById("main").before(toasts), { once: true });
  reload();
});
document.addEventListener("keydown", ({ key, repeat }) => {
  if (ONWARD.includes(key) && !repeat && !document.querySelector("dialog[open]")) document.getElementById("next")?.click();
});
document.addEventListener("tribune:acted", reload);
document.addEventListener("media:loaded", fit);
document.addEventListener("load", fit, { capture: true });
addEventListener("resize", fit);
if (document.querySelector(".host-tools")) sayWhenLoaded();
fit();
