// Django calls the admin's first page "Home", which everywhere else is the site's.
document.querySelector(".breadcrumbs a")?.replaceChildren(document.querySelector("#branding .eyebrow")?.textContent);

// Names the fields that Django's admin leaves nameless for a screen reader.
const search = document.getElementById("searchbar");
if (search) search.ariaLabel = search.form.querySelector("[type=submit]").value;

for (const select of document.querySelectorAll("select.admin-autocomplete")) {
  // Queued behind Select2, which draws its fields when jQuery is ready.
  django.jQuery(() => {
    for (const field of select.parentElement.querySelectorAll("[role=combobox], [role=textbox]")) {
      field.ariaLabel = select.labels[0].textContent;
    }
  });
}
