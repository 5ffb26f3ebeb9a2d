// Shows, under the field, what the amount being typed is worth.
const field = document.querySelector("input[data-value]");

if (field) {
  const output = field.insertAdjacentElement("afterend", document.createElement("output"));
  const style = { style: "currency", currency: field.dataset.currency, maximumFractionDigits: 2 };
  const money = new Intl.NumberFormat(document.documentElement.lang, style);
  const show = () => {
    const typed = field.value.replace(/\s/g, "").replace(",", ".");
    output.textContent = /^\d+(\.\d{0,2})?$/.test(typed) ? `= ${money.format(typed * field.dataset.value)}` : "";
  };
  output.className = "amount-worth";
  field.addEventListener("input", show);
  show();
}
