// Every phone gets the same stage. What is this player's own comes as attributes of #sync, and is filled in here.
import { now } from "../live/clock.js";
import { confetti } from "../live/effects.js";
import { send } from "../live/moves.js";
import { play } from "../live/sounds.js";
import { facts, sayWhenLoaded } from "./cues.js";

// Long enough for a round trip on a weak line.
const DRAFT_LEAD_MS = 600;
const TUNES = { right: "right", wrong: "wrong", silent: "wrong" };
const form = document.getElementById("answer-form");
const field = document.getElementById("answer");
// { number, answer }, until the server has it or refuses it.
let sending;
let question;
let moment;

function situation() {
  const { verdict, answer, number } = facts();
  return verdict ?? (answer !== undefined ? "answered" : sending?.number === number ? "sending" : "open");
}

/** With tables, it is the table's. */
function podiumPlace() {
  const { rank, score, tableRank = rank, tableScore = score } = facts();
  return tableRank <= 3 && tableScore > 0 ? tableRank : undefined;
}

function cue() {
  const { phase, verdict } = facts();
  const celebrates = phase === "over" && podiumPlace();
  if (celebrates) confetti();
  if (phase === "over") play(celebrates ? "win" : "end", { felt: true });
  else if (phase === "ask" && situation() === "open") play("turn", { felt: true });
  else play(TUNES[verdict], { felt: true });
  const said = [...document.querySelectorAll("[data-speak]")].findLast((element) => !element.closest("[hidden]"));
  document.getElementById("spoken").textContent = said?.innerText ?? "";
}

function paint() {
  const own = { answer: sending?.answer, ...facts() };
  const state = situation();
  for (const element of document.querySelectorAll("[data-own]")) element.textContent = own[element.dataset.own] ?? "";
  for (const element of document.querySelectorAll("[data-when]")) element.hidden = !element.dataset.when.split(" ").includes(state);
  document.getElementById("chase")?.toggleAttribute("hidden", !own.ahead);
  const place = podiumPlace() ?? "other";
  for (const element of document.querySelectorAll("h2[data-rank]")) element.hidden = !element.dataset.rank.split(" ").includes(place);

  if (own.number !== question) field.value = "";
  question = own.number;
  const types = state === "open" && Boolean(document.querySelector("#turn[data-typed]"));
  const opens = types && form.hidden;
  form.hidden = !types;
  form.toggleAttribute("data-hurried", state === "open");
  if (opens) field.focus({ preventScroll: true });

  const previous = moment;
  moment = [own.number, own.phase, state].join();
  if (previous && moment !== previous) {
    cue();
    if (own.phase !== "ask" || state === "open") scrollTo(0, 0);
  }
}

function answer(text) {
  const { number } = facts();
  const refused = () => {
    if (sending?.number === number) sending = undefined;
    paint();
    // Sent again after a lost line, it may well have counted the first time.
    return facts().number !== number;
  };
  if (situation() !== "open" || !send("ANSWER_SUBMIT", number, { answer: text }, { refused })) return;
  sending = { number, answer: text };
  paint();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  answer(field.value);
});
document.addEventListener("click", ({ target }) => {
  const choice = target.closest("button.choice");
  if (choice) answer(choice.value);
});
// A miss costs no more than silence.
setInterval(() => {
  const left = document.getElementById("clock")?.dataset.deadline - now();
  if (!form.hidden && field.value.trim() && left > 0 && left <= DRAFT_LEAD_MS) answer(field.value);
}, 100);
document.addEventListener("room:updated", paint);
sayWhenLoaded();
paint();
