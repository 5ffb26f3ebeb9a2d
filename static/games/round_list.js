// Builds a custom match's list of rounds.
const list = document.getElementById("round-list");

for (const button of document.querySelectorAll("[data-add-round]")) {
  button.addEventListener("click", () => {
    const item = document.getElementById("round-item").content.cloneNode(true);
    item.querySelector("input").value = button.dataset.addRound;
    item.querySelector("b").textContent = button.textContent;
    list.append(item);
  });
}
list.addEventListener("click", (event) => event.target.closest("button")?.closest("li").remove());
