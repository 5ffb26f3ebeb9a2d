// The server's time, whatever the device's clock says.
const SAMPLES_KEPT = 8;
const offsets = [];

/** Each stamp is late by its time in transit, so the largest recent offset is the truest. */
export function hear(serverNow) {
  offsets.push(Number(serverNow) - performance.now());
  if (offsets.length > SAMPLES_KEPT) offsets.shift();
}

export function now() {
  return performance.now() + Math.max(...offsets);
}

/**
 * data-deadline counts down, as text or in a <progress>; data-frozen holds it at that many ms.
 * data-show-at unhides its element at that time.
 */
export function paint() {
  for (const element of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, Number(element.dataset.frozen ?? element.dataset.deadline - now()));
    if (element.tagName === "PROGRESS") {
      element.value = left;
      continue;
    }
    const seconds = Math.ceil(left / 1000);
    const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const text = element.dataset.format === "minutes" ? minutes : String(seconds);
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("urgent", seconds <= 3);
  }
  for (const element of document.querySelectorAll("[data-show-at]")) element.hidden = now() < element.dataset.showAt;
}
