// Shows the "Next table" link while another table awaits the user, and follows it for those who want that.
// site.js keeps the count in <body data-awaiting>.
"use strict";

(() => {
  // The link appears where Confirm was. Ignore clicks for this long, or a double tap on Confirm would follow it.
  const SETTLE_MS = 400;
  // Long enough to see the move land.
  const LINGER_MS = 900;
  let arrivedAt = -Infinity;
  let leaving = null;

  function show() {
    const link = document.getElementById("next");
    const here = "myTurn" in document.getElementById("play").dataset ? 1 : 0;
    if (link) link.hidden = Number(document.body.dataset.awaiting) <= here;
  }
  new MutationObserver(show).observe(document.body, { attributeFilter: ["data-awaiting"] });

  function moveOn() {
    // Stay if the turn has come back, the game has ended or the move was refused.
    const link = document.querySelector("#move-form[data-auto-next] #next:not([hidden])");
    if (link && !document.getElementById("refusal")) location.assign(link.href);
  }

  let moved = false;
  document.addEventListener("submit", ({ target }) => (moved = target.id === "move-form"), { capture: true });
  document.addEventListener("board:arrived", ({ detail }) => {
    if (!detail.newPrompt) return;
    arrivedAt = performance.now();
    // An earlier move of this turn, such as a draw, may have left a timer running.
    clearTimeout(leaving);
    if (moved) leaving = setTimeout(moveOn, LINGER_MS);
    moved = false;
  });
  // Reaching for the chat, the queue or anything else beside the board means that they want to stay.
  document.addEventListener("pointerdown", ({ target }) => target.closest("#stage") || clearTimeout(leaving));
  document.addEventListener("keydown", ({ repeat }) => repeat || clearTimeout(leaving));
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a[href='#ahead']")) document.getElementById("ahead").open = true;
  });
  document.addEventListener("click", (event) => {
    if (event.target.closest("#next, #rematch") && performance.now() - arrivedAt < SETTLE_MS) event.preventDefault();
  });
})();
