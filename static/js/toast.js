const SHOWN_MS = 6000;

export function dismissLater(element) {
  element.addEventListener("click", () => element.remove());
  setTimeout(() => element.remove(), SHOWN_MS);
}

/** Shows one short message in place of the last. `level` is "success", "info" or "error". */
export function toast(text, level = "error") {
  const element = document.createElement("p");
  element.className = `toast toast--${level}`;
  element.textContent = text;
  document.getElementById("toasts").replaceChildren(element);
  dismissLater(element);
}
