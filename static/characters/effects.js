// Each kind of effect has its own name for the words that it needs.
"use strict";

on("change", ".effect [name$=does]", (select) => {
  const label = select.selectedOptions[0].dataset.textLabel;
  if (label) select.closest(".effect").querySelector(".uses-text label").textContent = label;
});
