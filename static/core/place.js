// A post that comes back to the same page, whole or by htmx, leaves what was tapped where it was.
"use strict";

{
  const here = () => location.pathname + location.search;
  const topOf = (element) => element.getBoundingClientRect().top;

  function selectorOf(element) {
    if (element.matches("[id]:not(main)")) return `#${CSS.escape(element.getAttribute("id"))}`;
    if (element.matches("form[action]")) return `[action="${CSS.escape(element.getAttribute("action"))}"]`;
    if (element.matches("main > *")) return "main > :not(.messages)";
  }

  // The button may not come back, so note what is around it too, from the inside out.
  function placeOf(button) {
    const marks = [];
    for (let element = button; element; element = element.parentElement) {
      const selector = selectorOf(element);
      if (selector && document.querySelector(selector) === element) marks.push([selector, topOf(element)]);
    }
    const { x, y, width, height } = button.getBoundingClientRect();
    return { page: here(), scrolled: scrollY, marks, x: x + width / 2, y: y + height / 2 };
  }

  function moveBy(distance) {
    const top = scrollY + distance;
    document.body.style.minHeight = `${top + innerHeight}px`; // the page may have got shorter
    scrollTo(scrollX, top);
  }

  function floatMessages(y = 0) {
    const messages = document.querySelector(".messages");
    messages?.classList.add("toast", "card");
    messages?.classList.toggle("at-top", y > innerHeight - messages.offsetHeight - 40);
  }

  function goBackTo({ scrolled, marks, x, y }) {
    floatMessages(y);
    moveBy(scrolled - scrollY);
    const [selector, top] = marks.find(([selector]) => document.querySelector(selector)) ?? [];
    const mark = selector && document.querySelector(selector);
    if (mark) moveBy(topOf(mark) - top);
    if (mark?.matches("button, form, li")) return;
    // What was tapped is gone, and another's button must not take its place under the finger.
    const other = document.elementFromPoint(x, y)?.closest("li button");
    if (other) moveBy(other.getBoundingClientRect().bottom - y + 8);
  }

  addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
    if (defaultPrevented || form.method !== "post") return;
    sessionStorage.setItem("place", JSON.stringify(placeOf(submitter ?? form)));
  });

  const places = new WeakMap();
  document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig, xhr } }) => {
    const button = requestConfig.verb === "post" && requestConfig.triggeringEvent?.submitter;
    if (button && target.contains(button)) places.set(xhr, placeOf(button));
  });
  document.addEventListener("htmx:afterSwap", ({ detail: { xhr } }) => {
    if (places.has(xhr)) goBackTo(places.get(xhr));
    places.delete(xhr);
  });

  // Last, since a browser may refuse its storage, and a swap needs none.
  const left = JSON.parse(sessionStorage.getItem("place"));
  sessionStorage.removeItem("place");
  // A page that answers a post itself has errors or a preview to show, and a # says where to look.
  if (location.hash) floatMessages();
  else if (left?.page === here() && !("answersPost" in document.body.dataset)) goBackTo(left);
}
