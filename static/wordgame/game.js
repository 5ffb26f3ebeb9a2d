// Joins the hand, the board and the room.
import { toast } from "../js/toast.js";
import { animate, fly, shake } from "../live/effects.js";
import { isWaiting, send } from "../live/moves.js";
import { play as sound } from "../live/sounds.js";
import { board, draw, preview, values } from "./board.js";
import { chooseLetter, confirmMove, guideNewcomer, showGuide, showUnseen } from "./dialogs.js";
import { handleTiles } from "./drag.js";
import { Hand, JOKER } from "./hand.js";
import { isPlayable } from "./lexicon.js";

const byId = (id) => document.getElementById(id);
const hand = new Hand(values);
const pageTitle = document.title;
let state = null;

function refresh() {
  if (!state) return;
  const move = hand.move;
  const moving = Boolean(state.promptId);
  const sending = isWaiting(state.promptId);
  draw(hand, state.hint?.word);
  preview(hand, { moving, known: move ? isPlayable(move.word, refresh) : undefined });
  byId("play").disabled = !moving || !move || move.word.length < 2 || sending;
  board.classList.toggle("is-sending", sending);
}

function submit(type, payload) {
  if (state?.promptId && send(type, state.promptId, payload)) refresh();
}

function playWord() {
  if (byId("play").disabled) return;
  const { word, jokers, yellows } = hand.move;
  submit("WORD_PLAY", { word, jokers, yellows });
}

async function usePower({ dataset: { move, ask }, textContent }) {
  if (ask && !(await confirmMove(ask, textContent.trim()))) return;
  submit(move);
}

async function lay(tile, slot) {
  hand.place(tile, slot);
  refresh();
  if (tile.letter !== JOKER || !hand.row.includes(tile)) return;
  const letter = await chooseLetter();
  if (letter && hand.row.includes(tile)) tile.letter = letter;
  else hand.lift(tile);
  refresh();
}

function celebrate(before) {
  const said = [...document.querySelectorAll("[data-announce]")].map((line) => {
    const word = line.querySelector(".tiles");
    return word ? line.textContent.replace(word.textContent, ` ${word.ariaLabel} `) : line.textContent;
  });
  const news = said.join(". ").replace(/\s+/g, " ");
  if (byId("announcer").textContent !== news) byId("announcer").textContent = news;
  if (before && !state) document.querySelector("dialog[open]")?.close();
  if (!before || !state || before.turn === state.turn) return;
  sound(state.promptId ? "turn" : "right", { felt: true });
  const scored = document.querySelector(".recent-turn:last-child [data-points]");
  if (Number(scored?.dataset.points)) fly(Number(scored.dataset.points), scored, `score-${scored.dataset.side}`);
  document.querySelectorAll(".recent-turn:last-child :is(.word-tile, .recent-points)").forEach((part, order) => {
    animate(part, { scale: [0, 1.25, 1] }, { duration: 320, delay: order * 55, fill: "backwards" });
  });
}

function synchronise() {
  const before = state;
  state = JSON.parse(byId("hand")?.dataset.hand ?? "null");
  board.hidden = !state;
  document.title = `${state?.promptId ? "● " : ""}${pageTitle}`;
  celebrate(before);
  if (!state) return;
  hand.sync(state);
  if (state.hint && state.hint.word !== before?.hint?.word) hand.lay(state.hint);
  refresh();
  if (!before) guideNewcomer();
}

function press(event) {
  const { key, target } = event;
  const busy = target.closest("input, textarea, select") || document.querySelector("dialog[open]");
  if (!state || !board.offsetParent || busy || event.ctrlKey || event.metaKey || event.altKey) return;
  const letters = key.toUpperCase().replace("Œ", "OE").replace("Æ", "AE").normalize("NFD").replace(/\p{M}/gu, "");
  const onControl = target.closest("button, a, summary");
  if (key.length === 1 && /^[A-Z]+$/.test(letters)) {
    // Or Enter would press whichever button was last clicked.
    onControl?.blur();
    if (![...letters].every((letter) => hand.type(letter))) {
      shake(byId("row"));
      byId("announcer").textContent = board.dataset.notHeld;
    }
  } else if (key === "Backspace" && hand.row.some(Boolean)) hand.lift(hand.row.findLast(Boolean));
  else if (key === "Escape") hand.recall();
  else if (key === " " && !onControl) hand.shuffle();
  else if (key === "Enter" && !onControl) playWord();
  // Held down on its button, Enter would buy one hint after another.
  else if (!(key === "Enter" && event.repeat)) return;
  event.preventDefault();
  refresh();
}

const clicks = {
  play: playWord,
  shuffle: () => hand.shuffle(),
  recall: () => hand.recall(),
  bag: () => showUnseen(state.unseen),
  help: showGuide,
};

handleTiles({
  onTap(tile) {
    if (!hand.row.includes(tile)) return lay(tile);
    hand.lift(tile);
    refresh();
  },
  onDrop(tile, target) {
    if (target?.zone === "row") return lay(tile, target.index);
    hand.lift(tile);
    if (target) hand.reorder(tile, target.index);
    refresh();
  },
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.move) usePower(button);
  if (Object.hasOwn(clicks, button.id)) {
    clicks[button.id]();
    refresh();
  }
  // After a click, Enter must play the word rather than press this button again.
  if (event.detail && button.closest(".board, .powers")) button.blur();
});
document.addEventListener("keydown", press);
document.addEventListener("room:updated", synchronise);
document.addEventListener("room:refused", () => {
  sound("wrong", { felt: true });
  shake(byId("row"));
  refresh();
});
byId("propose").addEventListener("htmx:afterRequest", ({ detail, target }) => {
  if (detail.successful) toast(target.dataset.thanks, "success");
});
synchronise();
