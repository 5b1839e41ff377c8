// The GM's time zone, and the closing form's usual amounts.
"use strict";

// One zone can have two names (Calcutta, Kolkata), so ask the browser what it calls each of ours.
function zoneName(timeZone) {
  try {
    return new Intl.DateTimeFormat([], { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

for (const select of document.querySelectorAll("[data-own-zone]")) {
  const own = zoneName(undefined);
  const ours = [...select.options].map((option) => option.value);
  select.value = ours.includes(own) ? own : (ours.find((zone) => zoneName(zone) === own) ?? "UTC");
}

// A browser sends a date without its time as nothing at all, which would lose it unnoticed.
on("submit", "form", (form, event) => {
  const when = form.querySelector('[type="datetime-local"]');
  if (when && !when.reportValidity()) event.preventDefault();
});

on("input", "input[id]", (input) => {
  for (const follower of document.querySelectorAll(`[data-follows="${input.id}"]`)) {
    follower.placeholder = input.value;
  }
});
