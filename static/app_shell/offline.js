// The service worker shows this page at the address that was asked for, so reloading leads there.
const RETRY_MS = 5000;
const reload = () => location.reload();

// A phone may think itself online on a dead line, so only an answer from the site counts.
const check = () => fetch("/healthz", { cache: "no-store" }).then((reply) => reply.ok && reload(), () => {});

for (const button of document.querySelectorAll("button")) button.addEventListener("click", reload);
if (location.pathname !== "/offline") {
  addEventListener("online", check);
  setInterval(() => document.hidden || check(), RETRY_MS);
}
