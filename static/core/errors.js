// Brings a form's errors into view: out of any fold, and clear of the bars at the screen's edges.
"use strict";

{
  const ERRORS = ".errors:not(:empty), .error[autofocus]";

  function show(field, reason = field) {
    field.focus({ preventScroll: true });
    reason.scrollIntoView({ block: "center" });
  }

  function showFirst(root) {
    const errors = [...root.querySelectorAll(ERRORS)];
    errors.forEach(unfold);
    const shown = errors.filter((error) => error.offsetParent);
    // Beside a field's own error, the whole form's only says to look for it.
    const first = shown.find((error) => error.matches(".errors")) ?? shown[0];
    if (first) show(first.closest(".field")?.querySelector("[aria-invalid]") ?? first, first);
  }

  // An answer that leaves its form as it is, as in a dialog, names the fields at fault.
  function mark(form, names) {
    const fields = [...form.elements].filter(({ name }) => name && names.includes(name));
    for (const field of form.elements) field.removeAttribute("aria-invalid");
    for (const field of fields) field.setAttribute("aria-invalid", "true");
    fields.forEach(unfold);
    if (fields.length) show(fields[0]);
  }

  addEventListener("DOMContentLoaded", () => showFirst(document));

  document.addEventListener("htmx:afterSettle", ({ target, detail: { requestConfig: sent } }) => {
    if (target.matches(ERRORS)) unfold(target);
    if (sent?.triggeringEvent?.type !== "submit") return; // nothing may jump while someone types
    const names = target.querySelector("[data-invalid]")?.dataset.invalid.split(" ");
    if (names) mark(sent.elt, names);
    else showFirst(target);
  });

  // The browser's own check says nothing of a field that it cannot show.
  function unfoldInvalid({ target }) {
    unfold(target);
    if (target === target.form?.querySelector(":invalid:not(fieldset)")) show(target);
  }
  addEventListener("invalid", unfoldInvalid, true);
}
