// The drawer: over the talk on a phone, and beside it on a wide screen.
"use strict";

const drawer = document.getElementById("dialog");
const isWide = () => matchMedia("(min-width: 56rem)").matches;

drawer.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== drawer) return;
  if (!drawer.open) isWide() ? drawer.show() : drawer.showModal();
  // Scenes opens where the GM has got to, but does not move when it is only drawn afresh.
  if (detail.requestConfig.elt !== drawer) drawer.querySelector("[data-place]")?.scrollIntoView();
});
drawer.addEventListener("click", (event) => event.target === drawer && !isWide() && drawer.close());
drawer.addEventListener("close", () => room.append(feedback));

// A modal drawer covers everything outside it.
const feedback = document.getElementById("feedback");
feedback.addEventListener("htmx:afterSwap", () => (drawer.matches(":modal") ? drawer : room).append(feedback));
drawer.addEventListener("htmx:beforeSwap", ({ detail }) => detail.target === drawer && room.append(feedback));

room.addEventListener("posted", ({ target }) => {
  pollNow();
  feedback.replaceChildren();
  if (!drawer.contains(target)) return;
  posts.scrollTop = 0;
  const panel = drawer.firstElementChild;
  if (!isWide() || !("stays" in panel.dataset)) return drawer.close();
  // Drawn afresh, with new keys, and with what is open left open.
  htmx.ajax("get", panel.dataset.address, { source: drawer, target: drawer, swap: "morph" });
});
