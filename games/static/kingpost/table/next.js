// Shows the "Next table" link while another table awaits the user. site.js keeps the count in <body data-awaiting>.
"use strict";

(() => {
  // The link appears where Confirm was. Ignore clicks for this long, or a double tap on Confirm would follow it.
  const SETTLE_MS = 400;
  let arrivedAt = -Infinity;

  function show() {
    const link = document.getElementById("next");
    const here = "myTurn" in document.getElementById("play").dataset ? 1 : 0;
    if (link) link.hidden = Number(document.body.dataset.awaiting) <= here;
  }
  new MutationObserver(show).observe(document.body, { attributeFilter: ["data-awaiting"] });

  document.addEventListener("board:arrived", ({ detail }) => {
    if (detail.newPrompt) arrivedAt = performance.now();
  });
  document.addEventListener("click", (event) => {
    if (event.target.closest("#next, #rematch") && performance.now() - arrivedAt < SETTLE_MS) event.preventDefault();
  });
})();
