// Turns the forms of a prompt into moves.
import { isWaiting, send } from "../live/moves.js";
import { play } from "../live/sounds.js";
import * as answer from "./answer.js";
import { isNew, react } from "./cues.js";

const NUMBERS = ["amount", "points", "stretch"];

function payloadOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  const payload = Object.fromEntries(data);
  if (data.has("choices")) payload.choices = data.getAll("choices").map(Number);
  for (const name of NUMBERS) if (name in payload) payload[name] = Number(payload[name]);
  for (const box of form.querySelectorAll("[type=checkbox]:not([value])")) payload[box.name] = box.checked;
  return payload;
}

function countTicks() {
  for (const form of document.querySelectorAll("form[data-count]")) {
    const ticked = form.querySelectorAll(":checked").length;
    form.querySelector("[data-ticked]").textContent = ticked;
    form.querySelector("button").disabled = ticked !== Number(form.dataset.count);
  }
}

const promptOf = (element) => element.closest("[data-prompt]").dataset.prompt;

function unlock() {
  for (const element of document.querySelectorAll(".part .sent")) element.classList.toggle("sent", isWaiting(promptOf(element)));
}

/** A form with a place for its refusal keeps what was typed until its move is accepted. */
function outcomes(form) {
  // A push may draw the form again meanwhile.
  const field = form.querySelector("[id]")?.id;
  const current = () => document.getElementById(field)?.form;
  const explain = (message) => {
    const place = current()?.querySelector("[data-refusal]");
    return place && Object.assign(place, { textContent: message, hidden: !message });
  };
  explain("");
  return { accepted: () => "resets" in form.dataset && current()?.reset(), refused: explain };
}

function fetchMediaScript() {
  const head = document.querySelector("question-media") && document.getElementById("media-head");
  head?.replaceWith(document.importNode(head.content, true));
}

function update() {
  const turn = document.getElementById("turn");
  fetchMediaScript();
  unlock();
  answer.follow();
  countTicks();
  const isAsked = isNew("turn", turn?.dataset.kind !== "pause" && turn?.dataset.prompt);
  if (isAsked) {
    // Some choices last three seconds, so the first is one Tab away. It is not focused: a late Enter would pick it.
    const target = turn.querySelector("textarea, input[name=text]") ?? turn;
    if (!answer.isChatting() && !("typed" in turn.dataset)) target.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  // Or "Continue" would be a whole menu of Tabs away.
  if (document.activeElement === document.body) turn?.focus({ preventScroll: true });
  react(isAsked);

  const source = document.getElementById("summary-source");
  const summary = document.getElementById("summary");
  if (source && summary && !summary.dataset.loaded) {
    summary.dataset.loaded = "true";
    htmx.ajax("GET", source.dataset.url, summary);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.move) return;
  event.preventDefault();
  const handling = { ...outcomes(form), goesStale: "goesStale" in form.dataset };
  if (!send(form.dataset.move, promptOf(form), payloadOf(form, event.submitter), handling)) return;
  form.classList.add("sent");
  event.submitter?.classList.add("sent");
  if (form.dataset.move === "PLAYER_BUZZ") play("buzz", { felt: true });
  answer.anticipate(form.dataset);
});

document.addEventListener("input", ({ target }) => {
  countTicks();
  if (target.dataset.mirrors) document.getElementById(target.dataset.mirrors).value = target.value;
});

document.addEventListener("keydown", (event) => {
  const buzzer = document.getElementById("buzzer");
  if (event.code !== "Space" || !buzzer || event.target.closest("input, textarea, select, summary, button:not(#buzzer)")) return;
  event.preventDefault();
  if (!event.repeat) buzzer.click();
});

document.addEventListener("media:loaded", ({ target }) => {
  const prompt = target.closest("[data-signals]")?.dataset.signals;
  // The player did nothing, so a refusal is not shown. `loaded` tells it from a "Continue" that is still under way.
  if (prompt) send("ACTION_SUBMIT", prompt, { action: "continue", loaded: true }, { refused: () => true });
});

document.addEventListener("room:updated", update);
document.addEventListener("room:refused", () => {
  unlock();
  answer.follow();
});
update();
