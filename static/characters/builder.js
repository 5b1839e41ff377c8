// Keeps a draft safe. Every rule and every figure comes from the server.
"use strict";

const SHORT_OF_POINTS = "Not enough points are left. Lower something else first.";
const builder = document.getElementById("builder");
let savedCount = builder.elements.count.value;

// The count lets the server drop a save that a later one has overtaken.
builder.addEventListener("input", (event) => {
  builder.elements.count.value = Number(builder.elements.count.value) + 1;
  document.getElementById("saved").textContent = "Saving…";
  if (event.target.name === "colour") document.body.className = `c-${event.target.value}`;
});

builder.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) savedCount = detail.requestConfig.parameters.count;
  else document.getElementById("saved").textContent = "Not saved yet";
});

builder.addEventListener("submit", () => {
  savedCount = builder.elements.count.value;
});

// + stops at the budget. Taps come faster than saves, so the server's prices are added up here.
const costAt = (input, value) => JSON.parse(input.dataset.costs)[value];
builder.addEventListener("click", (event) => {
  const input = event.target.closest("[data-step='1']")?.parentElement.querySelector("[data-costs]");
  if (!input) return;
  const fields = [...builder.querySelectorAll("[data-costs]")];
  const spent = fields.reduce((sum, field) => sum + (costAt(field, field.value) ?? 0), 0);
  const more = costAt(input, Number(input.value) + 1) - costAt(input, input.value);
  if (spent + more > Number(builder.querySelector("[data-budget]").dataset.budget)) {
    event.stopPropagation();
    document.getElementById(`${input.id}_error`).textContent = SHORT_OF_POINTS;
  }
});

// A tab may be closed, or a phone locked, before the last change has been sent.
function flush() {
  if (savedCount === builder.elements.count.value) return;
  const data = new FormData(builder);
  data.set("csrfmiddlewaretoken", csrfToken());
  navigator.sendBeacon(builder.action, data);
}
addEventListener("pagehide", flush);
addEventListener("online", () => builder.dispatchEvent(new Event("input")));
document.addEventListener("visibilitychange", () => document.hidden && flush());
