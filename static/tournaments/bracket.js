// A live update replaces the bracket. It must not throw the reader back to the first round.
let offsets = [];

document.addEventListener("htmx:beforeSwap", () => {
  offsets = [...document.querySelectorAll(".bracket[id]")].map(({ id, scrollLeft }) => [id, scrollLeft]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, left] of offsets) document.getElementById(id)?.scrollTo({ left });
});
