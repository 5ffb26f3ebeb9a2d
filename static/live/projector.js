// A projector never scrolls. Its sheets fit a full match; for what is longer still, all type shrinks until it fits.
const SMALLEST = 40;
const STEP = 4;
const button = document.getElementById("full-screen");

function fit() {
  for (let percent = 100; percent >= SMALLEST; percent -= STEP) {
    document.documentElement.style.setProperty("--fit", percent / 100);
    if (document.body.offsetHeight <= innerHeight) break;
  }
}

document.addEventListener("room:updated", fit);
// A question's picture.
document.addEventListener("load", fit, { capture: true });
addEventListener("resize", fit);
// Such as a notice that the line is lost.
new ResizeObserver(() => document.body.offsetHeight > innerHeight && requestAnimationFrame(fit)).observe(document.body);
// The press also lets the browser play sounds.
button?.addEventListener("click", () => document.documentElement.requestFullscreen?.());
fit();
