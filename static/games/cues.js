// Turns what a push brought into sound and movement. All of it is read from the parts, and none of it holds up a move.
import { animate, fly, glow, pop, shake } from "../live/effects.js";
import { play } from "../live/sounds.js";

// Each right answer of a run sounds a tone higher, up to an octave.
const LONGEST_CLIMB = 6;
const byId = (id) => document.getElementById(id);
const met = {};
const scores = {};

/** True once for each new `key`, and never for what was there when the page loaded. */
export function isNew(channel, key) {
  const isFresh = channel in met && Boolean(key) && key !== met[channel];
  met[channel] = key;
  return isFresh;
}

function shout(verdict) {
  const [, tone, by] = verdict.className.match(/tone-(\w+) side-(\w*)/);
  const run = verdict.querySelector(".run")?.dataset.run ?? 0;
  const { side } = document.body.dataset;
  if (tone === "right") pop(verdict.querySelector(".verdict-mark"), 2.2);
  else if (tone !== "none") shake(verdict);
  // A rival's verdict is news, and no reward or blame.
  if (tone === "none" || (side && side !== by)) return false;
  glow(tone);
  const higher = 2 * Math.min(Math.max(run - 1, 0), LONGEST_CLIMB);
  play(tone === "right" ? "right" : "wrong", { felt: side === by, higher });
  return true;
}

function sendPoints() {
  for (const score of document.querySelectorAll(".score b")) {
    const points = Number(score.textContent);
    const change = points - (scores[score.id] ?? points);
    scores[score.id] = points;
    if (!change || byId("result")) continue;
    const from = document.querySelector(`.verdict.side-${score.id.at(-1)} .verdict-points`);
    fly(change, from ?? byId("verdict") ?? byId("part-stage"), score.id);
  }
}

/** One sound a push: the most important. */
export function react(isAsked) {
  const verdict = byId("verdict");
  const isJudged = isNew("verdict", verdict?.dataset.cue) && shout(verdict);
  const isInterlude = isNew("interlude", byId("interlude")?.dataset.cue);
  if (isNew("question", byId("question")?.textContent)) animate(byId("question"), { translate: ["0 .4rem", "0"] }, { duration: 160 });
  if (isInterlude) pop(byId("interlude").querySelector("h1"), 0.6);
  sendPoints();
  if (isJudged) return;
  if (isAsked) play("turn", { felt: true });
  else if (isInterlude) play("whistle");
}

document.addEventListener("clock:last-second", ({ target }) => pop(target.parentElement, 1.25));
