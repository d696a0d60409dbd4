// Tab goes from a picked card or piece to its own moves. Left alone, a browser may keep a
// group's one tab stop on whichever move last had the focus, and skip these.
"use strict";

document.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches(".two-step [name^=pick-]:checked")) return;
  const moves = [...event.target.closest(".two-step").querySelectorAll("[name=move]")];
  event.preventDefault();
  (moves.find((move) => move.checked) ?? moves[0]).focus();
});
