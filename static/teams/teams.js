document.getElementById("print")?.addEventListener("click", () => print());

// A card's QR code holds the pupil's code after "#". It must not stay in a shared device's history.
function readCard() {
  const field = document.querySelector(".code-field");
  if (!field || !/^#[A-Z0-9-]{10,11}$/.test(location.hash)) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  field.form.querySelector("[type=submit]").focus();
}

addEventListener("hashchange", readCard);
readCard();
