// A live update replaces part of the page. It must keep what the reader has scrolled to, unfolded or ticked.
let offsets = [];
let ticked = [];
let isSharing = false;

function noteReader() {
  offsets = [...document.querySelectorAll(".bracket[id]")].map(({ id, scrollLeft }) => [id, scrollLeft]);
  ticked = [...document.querySelectorAll("#live input[id]:checked")].map(({ id }) => id);
  isSharing = Boolean(document.querySelector("#live .share[open]"));
}

function restoreReader() {
  for (const box of ticked.map((id) => document.getElementById(id))) if (box) box.checked = true;
  document.querySelector("#live .share")?.toggleAttribute("open", isSharing);
  // Last, since it lays the page out, and a page that is shorter for a moment scrolls up.
  for (const [id, left] of offsets) document.getElementById(id)?.scrollTo({ left });
}

document.addEventListener("htmx:beforeSwap", noteReader);
document.addEventListener("htmx:afterSwap", restoreReader);

// A projector with more groups than a screen holds shows its screens in turn.
const SCREEN_MS = 12_000;
let turn = 0;

function showScreen() {
  document.querySelectorAll("[data-screen]").forEach((screen, index, all) => { screen.hidden = index !== turn % all.length; });
}

document.addEventListener("htmx:afterSwap", showScreen);
setInterval(() => { turn += 1; showScreen(); }, SCREEN_MS);

// The socket pushes a new board. Any message that is not taken here makes htmx fetch the page instead.
const feed = document.getElementById("feed");
let awaitsPage = false;
let showing = Promise.resolve();

async function showBoard({ gzip, stamp }) {
  const packed = new Blob([Uint8Array.from(atob(gzip), (character) => character.charCodeAt(0))]);
  const html = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const board = document.getElementById("board");
  const focused = document.activeElement.id;
  noteReader();
  board.innerHTML = html;
  for (const own of board.querySelectorAll(`[data-entry="${board.dataset.own}"]`)) own.classList.add(own.matches("tr") ? "mine" : "seat--mine");
  document.getElementById("since").value = stamp;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  htmx.trigger(board, "htmx:afterSwap");
}

feed?.addEventListener("htmx:wsBeforeMessage", (event) => {
  const message = JSON.parse(event.detail.message);
  // A page that is on its way could be older than this board, or hold more that is new.
  awaitsPage ||= message.type !== "BOARD" || !window.DecompressionStream || feed.matches(".htmx-request");
  if (awaitsPage) return;
  event.preventDefault();
  showing = showing.then(() => showBoard(message)).catch(() => htmx.trigger(feed, "htmx:wsAfterMessage"));
});
feed?.addEventListener("htmx:beforeRequest", () => { awaitsPage = false; });
feed?.addEventListener("htmx:afterRequest", ({ detail }) => { awaitsPage ||= !detail.successful; });
