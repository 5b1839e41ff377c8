// Keeps the balance lab in step with its form. Every figure comes from the server.
"use strict";

const RETRY_MS = 3000;
const lab = document.getElementById("lab");
const editor = lab.closest("form");
const labTrouble = document.getElementById("lab-trouble");
let retry;

// An answer that is still on its way is about numbers that are gone, so it is dropped.
function measure() {
  clearTimeout(retry);
  editor.classList.add("is-stale");
  htmx.trigger(lab, "htmx:abort");
  htmx.trigger(lab, "measure");
}

editor.addEventListener("input", measure);

lab.addEventListener("htmx:afterSwap", () => {
  editor.classList.remove("is-stale");
  labTrouble.hidden = true;
});

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  lab.addEventListener(failure, ({ detail: { xhr } }) => {
    setErrorText(labTrouble, xhr);
    labTrouble.hidden = false;
    if (![403, 404].includes(xhr.status)) retry = setTimeout(measure, RETRY_MS);
  });
}

// A fix's button is about to be redrawn, and would take the keyboard's place with it.
on("click", ".fix", () => lab.focus({ preventScroll: true }));

// Going back, a browser puts what was typed into a page that shows the saved move's figures.
addEventListener("pageshow", () => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") setTimeout(measure);
});
