// What a player has typed, ticked or opened, and their focus, survive a push that replaces the element.

/** Returns the function that puts them back. Elements are matched by id. */
export function remember(root) {
  const kept = [...root.querySelectorAll(".part :is(input, textarea, select, details)[id]")].map((element) => ({
    element,
    edited: element.tagName === "SELECT" || element.value !== element.defaultValue,
  }));
  const focused = document.activeElement;
  const selection = [focused?.selectionStart, focused?.selectionEnd];
  return () => {
    for (const { element, edited } of kept) {
      const successor = element.isConnected ? null : document.getElementById(element.id);
      if (!successor) continue;
      if (element.tagName === "DETAILS") successor.open = element.open;
      else if (["checkbox", "radio"].includes(element.type)) successor.checked = element.checked;
      else if (edited) successor.value = element.value;
    }
    const successor = focused?.id && !focused.isConnected && document.getElementById(focused.id);
    if (!successor) return;
    successor.focus({ preventScroll: true });
    if (typeof selection[0] === "number") successor.setSelectionRange(...selection);
  };
}
