// The server's time, whatever the device's clock says.
const SAMPLES_KEPT = 8;
const offsets = [];
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let warned;

/** Each stamp is late by its time in transit, so the largest recent offset is the truest. */
export function hear(serverNow) {
  offsets.push(Number(serverNow) - performance.now());
  if (offsets.length > SAMPLES_KEPT) offsets.shift();
}

export function now() {
  return performance.now() + Math.max(...offsets);
}

/** Once a second, however often a push draws the clock again. */
function warn(element, seconds) {
  const moment = `${element.dataset.deadline} ${seconds}`;
  if (moment !== warned) element.dispatchEvent(new CustomEvent("clock:last-second", { bubbles: true, detail: seconds }));
  warned = moment;
}

/** In minutes and seconds, or in the unit of which at least two are left. */
function spelt(seconds) {
  for (const [unit, length] of [["day", 86400], ["hour", 3600]]) {
    const count = Math.floor(seconds / length);
    if (count >= 2) return count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
  }
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * data-deadline counts down, as text or in a <progress>.
 * data-warns announces each of that many last seconds. data-show-at unhides its element at that time.
 */
export function paint() {
  for (const element of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, element.dataset.deadline - now());
    const seconds = Math.ceil(left / 1000);
    if (element.tagName === "PROGRESS") {
      const value = Math.min(lessMotion.matches ? seconds * 1000 : left, element.max);
      if (element.position < 0 || element.value !== value) element.value = value;
      continue;
    }
    const text = element.dataset.format === "minutes" ? spelt(seconds) : String(seconds);
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("urgent", seconds <= (element.dataset.warns ?? 3));
    if (seconds && seconds <= element.dataset.warns && !element.hidden) warn(element, seconds);
  }
  for (const element of document.querySelectorAll("[data-show-at]")) {
    element.toggleAttribute("hidden", now() < element.dataset.showAt);
  }
}
