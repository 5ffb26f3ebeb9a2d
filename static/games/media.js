// <question-media> shows, enlarges, plays and preloads a question's file: see templates/games/media/show.html.
// A push may replace the element at any moment, so the sound and the enlarged picture live outside it.
// "media:loaded" bubbles from each element once its file is here, or cannot be had.

const RETRY_MS = 1000;
const MOST_KEPT = 4;
// By address: { done, source, failed }. `source` plays with no further request.
const files = new Map();
const started = new Set();
// One element for every sound: once a tap has started it, an iPhone lets it start by itself.
const player = new Audio();
let playing;
let blocked = false;
let enlarged;

const shown = () => [...document.querySelectorAll("question-media:not([data-preload])")];
const isMuted = () => document.getElementById("mute")?.getAttribute("aria-pressed") === "true";

async function download(url, kind, file) {
  if (kind === "picture") {
    // Holding the image keeps it in memory, so that a redrawn <img> never blinks.
    file.image = Object.assign(new Image(), { src: url });
    await file.image.decode();
  } else {
    // An iPhone ignores `preload`, and its player does not read the page's cache.
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.status);
    file.source = URL.createObjectURL(await response.blob());
  }
}

function load({ url, kind }) {
  if (files.has(url)) return files.get(url);
  const file = {};
  file.done = download(url, kind, file)
    .catch(() => new Promise((resume) => setTimeout(resume, RETRY_MS)).then(() => download(url, kind, file)))
    .catch(() => (file.failed = true));
  files.set(url, file);
  for (const [old, { source }] of [...files].slice(0, -MOST_KEPT)) {
    if (old === playing || shown().some((element) => element.dataset.url === old)) continue;
    if (source) URL.revokeObjectURL(source);
    files.delete(old);
  }
  return file;
}

function paint() {
  for (const element of shown()) {
    const { url } = element.dataset;
    const current = url === playing;
    element.classList.toggle("is-playing", current && !player.paused);
    element.querySelector("[data-play]")?.classList.toggle("button--primary", !current || blocked);
    const progress = element.querySelector("progress");
    if (progress) progress.value = (current && player.currentTime / player.duration) || 0;
    element.querySelector("[data-failed]").hidden = !(files.get(url)?.failed || (current && player.error));
  }
}

function play(url) {
  if (url !== playing || player.error) player.src = files.get(url)?.source ?? url;
  playing = url;
  blocked = false;
  player.play().catch((error) => {
    blocked = error.name === "NotAllowedError";
    paint();
  });
}

function enlarge(button, url) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "media-enlarged", ariaLabel: button.querySelector("img").alt });
  const close = Object.assign(document.createElement("button"), { className: "button", textContent: button.dataset.close });
  dialog.append(button.querySelector("img").cloneNode(), close);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  enlarged = { dialog, url };
}

/** The question has left the screen, and was not merely drawn again. */
function tidy() {
  const urls = shown().map((element) => element.dataset.url);
  if (playing && !urls.includes(playing)) {
    player.pause();
    playing = undefined;
  }
  if (!urls.includes(enlarged?.url)) enlarged?.dialog.close();
}

function retry(element) {
  const { url } = element.dataset;
  files.delete(url);
  const image = element.querySelector("img");
  if (image) load(element.dataset).done.then(() => (image.src = url)).then(paint);
  else play(url);
  paint();
}

class QuestionMedia extends HTMLElement {
  connectedCallback() {
    const { url, kind, autoplay, silent, lazy } = this.dataset;
    const wanted = lazy === undefined && (silent === undefined || document.body.classList.contains("projector"));
    const loaded = wanted ? load(this.dataset).done : Promise.resolve();
    loaded.then(() => {
      paint();
      this.dispatchEvent(new CustomEvent("media:loaded", { bubbles: true, detail: { url } }));
    });
    if (wanted && kind === "sound" && autoplay && !started.has(`${autoplay} ${url}`)) {
      started.add(`${autoplay} ${url}`);
      playing = undefined;
      if (!isMuted()) play(url);
    }
    paint();
  }

  disconnectedCallback() {
    setTimeout(tidy);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#mute") && isMuted()) player.pause();
  const element = target.closest("question-media");
  const button = element && target.closest("button");
  if (!button) return;
  const { url } = element.dataset;
  if ("enlarge" in button.dataset) enlarge(button, url);
  else if ("retry" in button.dataset) retry(element);
  else if (url === playing && !player.paused) player.pause();
  else play(url);
});
// The answer field keeps its keyboard, and Space still buzzes.
document.addEventListener("mousedown", (event) => event.target.closest("[data-play]") && event.preventDefault());
document.addEventListener("input", ({ target: field }) => {
  if (field.matches(".media-fields [type=file]")) field.toggleAttribute("data-chosen", field.files.length > 0);
}, { capture: true });
for (const type of ["play", "pause", "timeupdate", "error"]) player.addEventListener(type, paint);
customElements.define("question-media", QuestionMedia);
