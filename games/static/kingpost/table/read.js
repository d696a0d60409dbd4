// Marks the chat as read while its lines are on the screen.
"use strict";

(() => {
  const form = document.getElementById("read-form");
  const lines = document.getElementById("chat-lines");
  let read = Number(form.elements.number.dataset.read);
  let inView = false;

  async function mark() {
    const before = read;
    const newest = Number([...lines.querySelectorAll(".chat-line")].at(-1)?.dataset.number ?? 0);
    if (inView && !document.hidden) read = Math.max(read, newest);
    if (read >= newest) document.getElementById("unread")?.remove();
    if (read === before) return;
    form.elements.number.value = read;
    const sent = { method: "POST", body: new FormData(form), headers: { "HX-Request": "true" }, keepalive: true };
    const answer = await fetch(form.action, sent).catch(() => null);
    // Try again at the next chance.
    if (!answer?.ok) read = before;
  }

  // The newest line is at the foot of the window, so all of it must be in view.
  function watch(entries) {
    inView = entries.at(-1).intersectionRatio >= 0.9;
    mark();
  }
  new IntersectionObserver(watch, { threshold: 0.9 }).observe(lines.parentElement);
  for (const name of ["htmx:afterSettle", "visibilitychange"]) document.addEventListener(name, mark);
})();
