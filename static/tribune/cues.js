// What phones and screens both need.
import { hint } from "../live/moves.js";

export const facts = () => document.getElementById("sync").dataset;

/** Says that the picture or the sound is here. A new line draws the stage again, so it is said again. */
export function sayWhenLoaded() {
  document.addEventListener("media:loaded", () => {
    if (facts().phase === "ready") hint("ACTION_SUBMIT", facts().number, { action: "continue" });
  });
}
