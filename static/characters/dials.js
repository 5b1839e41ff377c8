// Keeps a move's dials, its parts and its sentence in step. The server works out all three.
"use strict";

{
  const said = document.getElementById("said");
  const form = said.closest("form");
  const IS_REDRAWN = "redrawn";

  // An answer that is still on its way would undo what has just been typed.
  function preview() {
    htmx.trigger(said, "htmx:abort");
    htmx.trigger(said, "preview");
  }

  // A preset's button announces its numbers on the form itself.
  form.addEventListener("input", ({ target, detail }) => {
    if (target === form ? detail !== IS_REDRAWN : target.closest("[name=recipe], #dials, .parts")) preview();
  });

  // The lab reads the parts, so it has to hear of new ones.
  form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.matches(".parts")) form.dispatchEvent(new CustomEvent("input", { detail: IS_REDRAWN }));
  });

  // A condition may have been made in another tab meanwhile.
  addEventListener("focus", preview);
  form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id !== "condition-names") return;
    for (const menu of form.querySelectorAll("select[name$=-condition]")) {
      const known = [...menu.options].map(({ value }) => value);
      for (const { value } of detail.target.options) if (!known.includes(value)) menu.add(new Option(value, value));
    }
  });

  on("change", "[name=recipe]", (select) => {
    form.querySelector(".parts").closest("details").open = !select.value;
  });

  // Enter would otherwise approve the move.
  on("keydown", "#keep input", (_, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.elements.keep.click();
  });

  // Going back, a browser puts what was typed into a page that was drawn for the saved move.
  addEventListener("pageshow", () => {
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") setTimeout(preview);
  });
}
