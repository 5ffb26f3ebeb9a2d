// A shoot-out's fields show only under a level game, or while they hold something.
function offerShootOuts() {
  for (const field of document.querySelectorAll("[data-shoot-out]")) {
    const values = (mark) => [...field.form.querySelectorAll(`[${mark}="${field.dataset.shootOut}"]`)].map(({ value }) => value);
    const [first, second] = values("data-game");
    const isWanted = (first !== "" && first === second) || values("data-shoot-out").some(Boolean);
    field.closest(".field, .form-row").hidden = !isWanted;
  }
}

offerShootOuts();
document.addEventListener("input", offerShootOuts);
document.addEventListener("htmx:afterSettle", offerShootOuts);
