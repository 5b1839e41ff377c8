// Keeps every long text on this device, for its writer, until the server says that it is saved
// (see core/drafts.py). The form's one-line texts, such as a name, are kept with it.
// Mark with data-no-drafts a form that looks after its own text.
"use strict";

{
  const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
  const FIELDS = "form[method=post]:not([data-no-drafts]) textarea";
  const { draftPrefix } = document.body.dataset; // the site's namespace, a space, and the account
  const note = document.getElementById("draft-note");
  const starts = new WeakMap(); // the saved text that each field's draft began from

  const read = (key) => JSON.parse(localStorage.getItem(key));

  function keyOf({ form, name }) {
    const { pathname } = new URL(form.getAttribute("action") ?? "", location);
    return `${draftPrefix} ${pathname} ${name}`;
  }

  const isChanged = (field) => field.value.trim() && field.value !== starts.get(field);

  const listInputs = ({ form }) => [...form.querySelectorAll("input[type=text][name]")];
  const getStart = (input) => starts.get(input) ?? input.defaultValue;

  // Calls `callback(input, { text, start })` for each one-line text that `draft` holds.
  function forEachInput(field, draft, callback) {
    for (const input of listInputs(field)) if (draft.inputs?.[input.name]) callback(input, draft.inputs[input.name]);
  }

  function keep(field, receipt) {
    if (!isChanged(field)) return localStorage.removeItem(keyOf(field));
    const draft = { text: field.value, start: starts.get(field), at: Date.now(), receipt, inputs: {} };
    for (const input of listInputs(field).filter((input) => input.value !== getStart(input))) {
      draft.inputs[input.name] = { text: input.value, start: getStart(input) };
    }
    localStorage.setItem(keyOf(field), JSON.stringify(draft));
  }

  function fill(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A one-line text that someone has saved since is left alone.
  function restoreDraft(field, draft) {
    forEachInput(field, draft, (input, { text, start }) => input.value === start && (input.value = text));
    fill(field, draft.text);
  }

  function offer(field) {
    const draft = read(keyOf(field));
    const shown = field.defaultValue;
    const wasRefused = draft?.text === shown;
    starts.set(field, wasRefused ? draft.start : shown);
    if (wasRefused) forEachInput(field, draft, (input, { start }) => starts.set(input, start));
    if (!draft || wasRefused) return;
    const isSafe = draft.start === shown;
    const offered = note.content.querySelector(isSafe ? ".restored" : ".older").cloneNode(true);
    offered.querySelector("blockquote")?.append(draft.text);
    offered.addEventListener("click", ({ target }) => {
      if (!target.matches("button")) return;
      if (target.value === "use") restoreDraft(field, draft);
      else if (isSafe) {
        forEachInput(field, draft, (input, { text }) => input.value === text && fill(input, input.defaultValue));
        fill(field, shown);
      } else keep(field);
      offered.remove();
      field.focus();
    });
    field.before(offered);
    unfold(field);
    if (isSafe) restoreDraft(field, draft);
  }

  const saved = cookie("saved_draft");
  const [namespace] = draftPrefix.split(" ");
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(`${namespace} `))) {
    const { receipt, at } = read(key);
    if (receipt === saved || Date.now() - at > KEPT_MS) localStorage.removeItem(key);
  }

  htmx.onLoad((root) => root.querySelectorAll(FIELDS).forEach(offer));
  on("input", FIELDS, (field) => keep(field));
  on("input", "form input[type=text]", ({ form }) => {
    for (const field of [...form.querySelectorAll(FIELDS)].filter(isChanged)) keep(field);
  });
  on("submit", "form", (form) => {
    const changed = [...form.querySelectorAll(FIELDS)].filter(isChanged);
    if (!changed.length) return;
    // The same for each try, since any of them may be the one that is saved.
    if (!form.elements.draft) {
      form.append(make("input", { type: "hidden", name: "draft", value: Math.floor(Math.random() * 1e9) }));
    }
    for (const field of changed) keep(field, form.elements.draft.value);
  });
}
