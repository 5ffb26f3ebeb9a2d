// Whether a word is playable. One request brings all the words with its first two letters, so the rest is instant.
import { board } from "./board.js";

const groups = new Map();

/** Undefined until the words have come; `onNews` is then called. */
export function isPlayable(word, onNews) {
  if (!/^[A-Z]{2,}$/.test(word)) return undefined;
  const start = word.slice(0, 2);
  if (!groups.has(start)) {
    groups.set(start, null);
    fetch(`${board.dataset.words}?start=${start}`)
      .then((response) => (response.ok ? response.json() : Promise.reject(response)))
      .then(({ data }) => groups.set(start, new Set(data)) && onNews())
      .catch(() => groups.delete(start));
  }
  return groups.get(start)?.has(word);
}
