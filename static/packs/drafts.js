// What is typed in a question's form stays in this browser until the server has saved it.
const PREFIX = "question-draft:";
const KEPT_MS = 30 * 24 * 3600 * 1000;
const NOT_KEPT = ["csrfmiddlewaretoken", "showing", "question", "attempt", "restored"];

// After a save, the server names the draft in the address.
function forgetSavedAndOld() {
  const address = new URL(location.href);
  const saved = address.searchParams.get("saved");
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const { at, typed } = JSON.parse(localStorage.getItem(key));
    if (typed.draft === saved || Date.now() - at > KEPT_MS) localStorage.removeItem(key);
  }
  address.searchParams.delete("saved");
  if (saved !== null) history.replaceState(null, "", address);
}

function restore(form, typed) {
  for (const field of form.querySelectorAll("input, textarea, select")) {
    if (NOT_KEPT.includes(field.name) || field.type === "file") continue;
    if (["checkbox", "radio"].includes(field.type)) field.checked = typed[field.name] === field.value;
    else field.value = typed[field.name] ?? "";
  }
  form.querySelector("[data-restored]").hidden = false;
  // The preview redraws the file field too, this once, to show a file that was sent before the reload.
  form.addEventListener("htmx:configRequest", ({ detail }) => detail.formData.set("restored", "1"), { once: true });
  addEventListener("load", () => form.dispatchEvent(new Event("input")));
}

function keepDrafts(form) {
  const key = PREFIX + form.dataset.draft;
  let isEdited = "sent" in form.dataset;
  const keep = () => {
    const fields = [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !NOT_KEPT.includes(name));
    if (isEdited) localStorage.setItem(key, JSON.stringify({ at: Date.now(), typed: Object.fromEntries(fields) }));
  };
  const earlier = JSON.parse(localStorage.getItem(key));
  form.elements.draft.value ||= crypto.getRandomValues(new Uint32Array(2)).join("-");
  // A form that comes back refused is newer than its draft.
  if (isEdited) keep();
  else if (earlier) restore(form, earlier.typed);
  form.addEventListener("input", ({ target }) => {
    isEdited ||= target.name !== "attempt";
    keep();
  });
  // The preview has stored a file, and named it in a hidden field.
  form.addEventListener("htmx:afterRequest", keep);
  form.querySelector("[data-discard]").addEventListener("click", () => {
    isEdited = false;
    localStorage.removeItem(key);
    location.assign(form.getAttribute("action"));
  });
}

const form = document.querySelector("form[data-draft]");
// Enter in "Try an answer" would save the question.
form?.elements.attempt.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
// A field that is merely on screen may lie under the Save buttons, with its error.
const refused = form?.querySelector("[aria-invalid=true]");
refused?.focus();
refused?.scrollIntoView({ block: "center" });
// Where the browser gives no storage this throws, and the form works without drafts.
forgetSavedAndOld();
if (form) keepDrafts(form);
