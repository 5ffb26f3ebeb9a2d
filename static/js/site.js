// Behaviour that any page asks for with a data attribute.
import { dismissLater, toast } from "./toast.js";

// Dates are written by the server, in this zone until the player chooses another.
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

document.querySelectorAll(".toast").forEach(dismissLater);

// An installed app has no back button of its own.
const back = document.getElementById("go-back");
if (back) Object.assign(back, { hidden: history.length < 2, onclick: () => history.back() });

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  // Anything else comes from a proxy, in whatever language.
  toast(explained ? xhr.responseText : document.body.dataset.failed);
});
for (const type of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(type, () => toast(document.body.dataset.offline));

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// data-copy="field-id" or data-copy-text="text", with data-copied="message"
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy], [data-copy-text]");
  if (!button) return;
  const text = button.dataset.copyText ?? document.getElementById(button.dataset.copy).value;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // That API needs HTTPS, which a club's own network does not have, and some in-app browsers refuse it.
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "visually-hidden" });
    button.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    if (!isCopied) return prompt(document.getElementById("toasts").dataset.copyByHand, text);
  }
  toast(button.dataset.copied, "success");
});

// A share button opens the phone's own sheet. Without one, it unfolds WhatsApp and Copy.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  if (!button || !navigator.share || button.parentElement.open) return;
  event.preventDefault();
  navigator.share({ text: button.dataset.text, url: button.dataset.share }).catch(({ name }) => {
    button.parentElement.open = name !== "AbortError";
  });
});
