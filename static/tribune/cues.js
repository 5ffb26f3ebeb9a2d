// What phones and screens both do: say that a picture or a sound is here, and sound the last seconds.
import { now } from "../live/clock.js";
import { hint } from "../live/moves.js";
import { play } from "../live/sounds.js";

const LAST_SECONDS = 3;
let lastSecond;

export const facts = () => document.getElementById("sync").dataset;

/** A new line draws the stage again, so it is said again. */
export function sayWhenLoaded() {
  document.addEventListener("media:loaded", () => {
    if (facts().phase === "ready") hint("ACTION_SUBMIT", facts().number, { action: "continue" });
  });
}

/** `isHurried` says whether this page still has an answer to give or to wait for. */
export function countDown(isHurried) {
  setInterval(() => {
    const second = Math.ceil((document.getElementById("clock")?.dataset.deadline - now()) / 1000);
    if (second !== lastSecond && second > 0 && second <= LAST_SECONDS && isHurried()) {
      play("turn");
      vibrate(40);
    }
    lastSecond = second;
  }, 100);
}

export function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
