// The answer field. It lives outside the pushed parts, and follows `#turn`, the prompt addressed to this player.
import { now } from "../live/clock.js";
import { isWaiting, send } from "../live/moves.js";

// Enter also skips the reveal, but not the Enter that came just too late for the question.
const SKIP_AFTER_MS = 800;
// Long enough for a round trip on a weak line.
const DRAFT_LEAD_MS = 600;
const BETWEEN_ROUNDS = ["intro", "half_time"];
// An iPad says that it is a Mac.
const IOS = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
const form = document.getElementById("answer-form");
const field = document.getElementById("answer");
let promptId;
let question;
let promptSince = 0;
// A miss stays in the field for a riddle's next clue, and is no draft.
let lastSent = "";

const turn = () => document.getElementById("turn")?.dataset;

function openKeyboard() {
  form.hidden = false;
  field.focus({ preventScroll: true });
}

/** iOS opens its keyboard only during a tap, so the tap before a typed question opens it ahead of the prompt. */
export function anticipate({ typing }) {
  if (typing === "sure" || (typing === "likely" && IOS)) openKeyboard();
}

/** Taking the focus then would send the end of a message to the team as its answer. */
export const isChatting = () => Boolean(document.activeElement.closest(".chat-form") && document.activeElement.value);

export function follow() {
  const current = turn();
  const typed = Boolean(current && "typed" in current);
  if (current?.prompt !== promptId) {
    promptId = current?.prompt;
    promptSince = performance.now();
    if (current?.question && current.question !== question) field.value = lastSent = "";
    question = current?.question || question;
    if (typed && !isChatting()) openKeyboard();
    // Between two typed answers the keyboard stays up; anything to tap or to read needs the room that it takes.
    else if (current && (current.kind !== "pause" || BETWEEN_ROUNDS.includes(current.topic))) field.blur();
  }
  const over = document.body.dataset.status !== "playing";
  form.hidden = over || (!typed && document.activeElement !== field);
  form.classList.toggle("idle", !typed);
  form.classList.toggle("sent", typed && isWaiting(promptId));
}

function sendAnswer(prompt) {
  if (!field.value.trim() || !send("ANSWER_SUBMIT", prompt, { answer: field.value })) return;
  lastSent = field.value;
  form.classList.add("sent");
  // A riddle's next clue reuses the field: the next key replaces the miss.
  if (!isChatting()) field.select();
}

/** Where the server says that a miss costs no more than silence. */
function sendDraft() {
  const current = turn();
  if (!current || !("sendsDraft" in current) || field.value === lastSent) return;
  const left = document.getElementById("clock")?.dataset.deadline - now();
  if (left > 0 && left <= DRAFT_LEAD_MS) sendAnswer(current.prompt);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const current = turn();
  if (current?.kind === "pause" && performance.now() - promptSince > SKIP_AFTER_MS) {
    document.getElementById("continue").click();
  } else if (current && "typed" in current) {
    sendAnswer(current.prompt);
  }
});
setInterval(sendDraft, 100);
// Tapping a button must not take the focus, or the keyboard would close.
document.addEventListener("mousedown", (event) => {
  if (document.activeElement === field && event.target.closest(":is(#answer-form, #turn) button")) event.preventDefault();
});

// iOS covers the page with its keyboard instead of resizing it.
visualViewport.addEventListener("resize", () => {
  const height = visualViewport.height * visualViewport.scale;
  document.body.style.setProperty("--screen", `${height}px`);
  document.body.classList.toggle("cramped", height < 520);
  if (document.activeElement === field) scrollTo(0, 0);
});
document.body.classList.toggle("cramped", innerHeight < 520);
