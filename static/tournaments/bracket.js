// A live update replaces the bracket. It must not throw the reader back to the first round.
let offsets = [];

document.addEventListener("htmx:beforeSwap", () => {
  offsets = [...document.querySelectorAll(".bracket[id]")].map(({ id, scrollLeft }) => [id, scrollLeft]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, left] of offsets) document.getElementById(id)?.scrollTo({ left });
});

// A projector with more groups than a screen holds shows its screens in turn.
const SCREEN_MS = 12_000;
let turn = 0;

function showScreen() {
  document.querySelectorAll("[data-screen]").forEach((screen, index, all) => { screen.hidden = index !== turn % all.length; });
}

document.addEventListener("htmx:afterSwap", showScreen);
setInterval(() => { turn += 1; showScreen(); }, SCREEN_MS);
