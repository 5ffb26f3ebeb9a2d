// Helps the server to tell a form sent again from a new one, and shows at once that a button was pressed.
// The button stays usable: on a stalled line, pressing it again is the way out, and the server acts once.
const BUSY_MS = 20_000;

// `crypto.randomUUID` needs HTTPS, which a club's own network does not have.
const newName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
// Empty while the page is fresh: its CSRF token then names it, even for a form sent before this script has arrived.
let showing = "";

// Back from the result is a new showing of the page. Back from the browser's "no connection" screen is the same one,
// even if the page is fetched again: no other page of ours was seen in between.
function nameShowing(isBack) {
  const tokens = document.querySelectorAll("[name=csrfmiddlewaretoken]");
  if (isBack) showing = newName();
  try {
    const last = JSON.parse(sessionStorage.getItem("showing"));
    if (isBack && last?.page === location.href && last.token) {
      showing = last.showing;
      for (const token of tokens) token.value = last.token;
    }
    sessionStorage.setItem("showing", JSON.stringify({ page: location.href, token: tokens[0]?.value, showing }));
  } catch {
    // Some in-app browsers have no storage: every Back is then a new showing.
  }
}

nameShowing(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  nameShowing(true);
  document.querySelectorAll(".is-sending").forEach(release);
});

function release(button) {
  button.classList.remove("is-sending");
  button.removeAttribute("aria-busy");
}

// On the window, so that whoever means to prevent the event has done so.
addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post") return;
  form.querySelector("[name=showing]")?.remove();
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "showing", value: showing });
  if (showing) form.append(field);
  const button = submitter ?? form.querySelector("[type=submit]");
  if (!button) return;
  button.classList.add("is-sending");
  button.setAttribute("aria-busy", "true");
  // A download, or a load that was stopped, leaves the page where it is.
  setTimeout(release, BUSY_MS, button);
});

// An htmx control keeps its name until the server has answered, so only a press after a lost answer is a repeat.
const unanswered = new WeakMap();
document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, headers } }) => {
  if (verb !== "post") return;
  if (!unanswered.has(elt)) unanswered.set(elt, newName());
  headers["X-Showing"] ??= unanswered.get(elt);
});
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status < 500) unanswered.delete(elt);
});

// htmx would queue a second tap, and send it as a new request once the first is answered.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, triggeringEvent } = event.detail;
  const pressed = ["click", "submit"].includes(triggeringEvent?.type);
  if (verb === "post" && pressed && elt.classList.contains("htmx-request")) event.preventDefault();
});

// On a fast line, the result is on screen before the second half of a double tap, which would send its form too.
// A page's clock starts at the tap that led to it.
const DOUBLE_TAP_MS = 500;
const arrival = performance.getEntriesByType("navigation")[0];
if (arrival?.type === "navigate" && arrival.redirectCount && performance.now() < DOUBLE_TAP_MS) {
  for (const button of document.querySelectorAll("form[method=post] [type=submit]")) {
    button.style.pointerEvents = "none";
    setTimeout(() => button.style.removeProperty("pointer-events"), DOUBLE_TAP_MS - performance.now());
  }
}

// A file over the limit is refused before it is sent, which on a weak network would take minutes.
addEventListener("input", ({ target: field }) => {
  const limit = field.files && field.closest("[data-most-bytes]")?.dataset;
  if (!limit) return;
  const isTooLarge = field.files[0]?.size > Number(limit.mostBytes);
  if (isTooLarge) field.value = "";
  field.setCustomValidity(isTooLarge ? limit.tooLarge : "");
  field.reportValidity();
  field.addEventListener("blur", () => field.setCustomValidity(""), { once: true });
}, { capture: true });

// A browser cannot point at a field that is folded away, and would refuse the form without a word.
addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), { capture: true });
