// Movement that only decorates. The page already says the truth when it starts, and no tap or key waits for it.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 850;
const CONFETTI = 70;

export function animate(element, keyframes, timing) {
  return calm.matches || document.hidden ? undefined : element?.animate(keyframes, { easing: "cubic-bezier(.2, .8, .3, 1)", ...timing });
}

export function pop(element, from = 1.6) {
  animate(element, { scale: [from, 1] }, { duration: 320, easing: "cubic-bezier(.2, 1.4, .5, 1)" });
}

export function shake(element) {
  animate(element, { translate: ["0", "-8px", "8px", "-5px", "3px", "0"] }, { duration: 340, easing: "linear" });
}

/** An element that lives for one animation, above the page. Returns nothing if there is to be no movement. */
function pass(className, text, keyframes, timing) {
  const element = Object.assign(document.createElement("span"), { className: `effect ${className}`, textContent: text });
  element.setAttribute("aria-hidden", "true");
  const animation = animate(element, keyframes, { fill: "both", ...timing });
  if (!animation) return undefined;
  document.body.append(element);
  animation.addEventListener("finish", () => element.remove());
  return animation;
}

function centreOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  const { x, y, width, height } = range.getBoundingClientRect();
  return `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`;
}

/** The score is named by its id, since a push may draw it again during the flight. */
export function fly(points, from, scoreId) {
  const [start, end] = [from, document.getElementById(scoreId)].map(centreOf);
  const keyframes = [
    { translate: start, scale: 0.6, opacity: 0, easing: "ease-out" },
    { translate: start, scale: 1.35, opacity: 1, offset: 0.3, easing: "cubic-bezier(.6, 0, .8, .6)" },
    { translate: end, scale: 0.6, opacity: 1 },
  ];
  const [tone, sign] = points > 0 ? ["right", "+"] : ["wrong", "−"];
  const flight = pass(`flying tone-${tone}`, sign + Math.abs(points), keyframes, { duration: FLIGHT_MS, easing: "linear" });
  flight?.addEventListener("finish", () => pop(document.getElementById(scoreId)));
}

/** Lights the screen's edges, once. */
export function glow(tone) {
  pass(`glow tone-${tone}`, "", { opacity: [1, 0] }, { duration: 900, easing: "ease-in" });
}

export function confetti() {
  const between = (least, most) => least + Math.random() * (most - least);
  for (let piece = 0; piece < CONFETTI; piece++) {
    const x = between(0, 100);
    const translate = [`${x}vw -5vh`, `${x + between(-15, 15)}vw 105vh`];
    const rotate = ["1 1 1 0turn", `1 1 1 ${between(2, 6)}turn`];
    const timing = { duration: between(1800, 3200), delay: between(0, 900), easing: "ease-in" };
    pass(`confetti avatar--tint-${piece % 6}`, "", { translate, rotate }, timing);
  }
}
