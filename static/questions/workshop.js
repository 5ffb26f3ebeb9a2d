// A file over the limit is refused before it is sent, which on a weak network would take minutes.
document.querySelector("[data-max-bytes]")?.addEventListener("change", ({ currentTarget: form, target: field }) => {
  if (!field.files) return;
  field.setCustomValidity(field.files[0]?.size > Number(form.dataset.maxBytes) ? form.dataset.tooLarge : "");
  field.reportValidity();
});
