// Picks a recipe from its card. Without this, the "Kind of move" menu still has them all.
"use strict";

on("click", ".kind-picker summary", (summary) => {
  const fold = summary.parentElement;
  const gallery = document.getElementById("gallery");
  if (gallery.parentElement === fold) return;
  const top = summary.getBoundingClientRect().top;
  gallery.parentElement.open = false;
  fold.append(gallery);
  scrollBy(0, summary.getBoundingClientRect().top - top); // a fold above may have closed
});

on("click", "[data-recipe]", (card) => {
  const picker = card.closest(".kind-picker");
  const menu = picker.querySelector("select");
  menu.value = card.dataset.recipe;
  menu.dispatchEvent(new Event("input", { bubbles: true }));
  picker.querySelector("details").open = false;
  picker.querySelector("summary").focus({ preventScroll: true });
  menu.scrollIntoView({ block: "center" });
});

// Only the attribute is updated: swapping the inputs would discard their focus and typed values.
on("move:placeholders", "form", (form, { detail }) => {
  for (const [name, placeholder] of Object.entries(detail.byName)) form.elements[name].placeholder = placeholder;
});
