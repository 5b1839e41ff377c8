// What waits for this reader: posts that they have not reached, and a test that has scrolled away.
"use strict";

const MARK_AFTER_MS = 3000;
const NEAR_THE_END_PX = 80;
const roomTitle = document.title;
const stopped = document.getElementById("stopped");
const pointer = document.getElementById("pointer");
const getPostIds = (selector) => [...posts.querySelectorAll(selector)].map((post) => post.id);
// Posts are listed newest first. Their numbers say nothing of their order.
let lastSeenIds = getPostIds(stopped ? "#stopped ~ .post" : ".post");
let isAtTheEnd = true;
let markTimer;

const dueRoll = () => posts.querySelector(".post-test .way.primary");

function showWhatWaits() {
  if (!document.hidden && isAtTheEnd && poller.dataset.read !== poller.dataset.version) {
    poller.dataset.read = poller.dataset.version;
    lastSeenIds = getPostIds(".post");
    markTimer ??= setTimeout(() => ((markTimer = null), report()), MARK_AFTER_MS);
  }
  const shown = [...posts.querySelectorAll(".post")];
  const seenIndex = shown.findIndex((post) => lastSeenIds.includes(post.id));
  const unread = shown.slice(0, seenIndex < 0 ? undefined : seenIndex).filter((post) => !post.matches(".own, [hidden]"));
  const isCalled = unread.some((post) => post.matches(".for-reader"));
  const count = `(${unread.length}${isCalled ? " @" : ""}) `;
  document.title = unread.length && document.hidden ? count + roomTitle : roomTitle;

  const isRollAbove = dueRoll()?.getBoundingClientRect().bottom < posts.getBoundingClientRect().top;
  pointer.value = unread.length ? "end" : isRollAbove ? "roll" : "";
  pointer.textContent = unread.length ? "↓ New posts" : "↑ Your roll";
  pointer.hidden = !pointer.value;
}

function noticePlace() {
  isAtTheEnd = posts.scrollTop > -NEAR_THE_END_PX;
  showWhatWaits();
}

pointer.addEventListener("click", () => {
  if (pointer.value === "end") posts.scrollTop = 0;
  else dueRoll()?.scrollIntoView({ block: "center" });
});
posts.addEventListener("scroll", noticePlace);
document.addEventListener("visibilitychange", showWhatWaits);
document.addEventListener("live:changed", () => {
  if (isAtTheEnd) posts.scrollTop = 0;
  showWhatWaits();
});

if (stopped) posts.scrollTop = stopped.getBoundingClientRect().top - posts.getBoundingClientRect().top - 40;
noticePlace();
