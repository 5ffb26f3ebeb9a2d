// Celebrates the end of a game of any kind, on the pages that see it happen.
import { animate, confetti, pop } from "./effects.js";
import { play } from "./sounds.js";

const TUNES = { win: "win", watched: "win", loss: "loss" };
const ending = () => document.querySelector(".ending");
let isOver = Boolean(ending());

document.addEventListener("room:updated", () => {
  if (isOver || !ending()) return;
  isOver = true;
  const { outcome } = ending().dataset;
  scrollTo(0, 0);
  play(TUNES[outcome] ?? "end", { felt: Boolean(document.body.dataset.side) });
  if ("celebrated" in ending().dataset) confetti();
  pop(ending().querySelector(".ending-emblem"), 0);
  document.querySelectorAll(".gain > *").forEach((part, order) => {
    animate(part, { opacity: [0, 1], translate: ["0 .8rem", "0"] }, { duration: 300, delay: 400 + order * 90, fill: "backwards" });
  });
});
