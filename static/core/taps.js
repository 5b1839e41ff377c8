// A double tap counts once, whatever is under the finger by the second tap: the same button, one
// that took its place, or the next page. Mark with data-repeats what is meant to be tapped fast.
"use strict";

let lastTap;

{
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 30;
  const LONGEST_WAIT_MS = 10000; // a download, or Stop, leaves the page here and tells it nothing
  let lastButton;

  const buttonOf = ({ target }) =>
    target.closest("[data-repeats]") ? null : target.closest("button, a, summary");
  const timeOf = (event) => Date.now() - performance.now() + event.timeStamp;
  const isKey = (event) => event.isTrusted && !event.detail;

  function isSecondTap(event) {
    if (!lastTap || isKey(event) || Math.abs(timeOf(event) - lastTap.at) > DOUBLE_TAP_MS) return false;
    const isNear = (x, y) => event.detail && Math.hypot(event[x] - lastTap[x], event[y] - lastTap[y]) < FINGER_PX;
    // On the screen too, as the page slides under a still finger when a zoom or the keyboard goes.
    return isNear("x", "y") || isNear("screenX", "screenY") || lastButton?.contains(event.target);
  }

  function tap(event) {
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click" && !isKey(event) && (lastButton = buttonOf(event))) {
      const { x, y, screenX, screenY } = event;
      lastTap = { at: timeOf(event), x, y, screenX, screenY };
      sessionStorage.setItem("tap", JSON.stringify(lastTap)); // for the next page
    }
  }
  addEventListener("mousedown", tap, true); // which would focus a field, or open a list
  addEventListener("click", tap, true);

  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && buttonOf(event)) event.preventDefault();
  });

  // A plain form waits for its answer.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.submitter?.formTarget) return; // the answer goes to another tab
    if (form.matches(".sending")) return event.preventDefault();
    form.classList.add("sending");
    const release = () => form.classList.remove("sending");
    setTimeout(release, LONGEST_WAIT_MS);
    addEventListener("pageshow", release, { once: true });
  });

  // Last, since a browser may refuse its storage, and all the above works without.
  lastTap = JSON.parse(sessionStorage.getItem("tap"));
}
