// Sends a move without Confirm: on a second tap, or on the first for a roll, a draw or a player who wants that.
"use strict";

(() => {
  // A tap this soon after a new board appears was probably aimed at the old one.
  const SETTLE_MS = 600;
  const SAME_SPOT_PX = 40;

  let appearedAt = performance.now();
  let settled = false;
  // The finger that sent the last move, which may still be tapping. On a new page it could be anywhere.
  let finger = { at: appearedAt };
  let spot = {};

  const near = (one, other) => one.x === undefined || Math.hypot(one.x - other.x, one.y - other.y) < SAME_SPOT_PX;

  function pressed({ clientX: x, clientY: y }) {
    spot = { x, y, at: performance.now() };
    settled = spot.at - appearedAt >= SETTLE_MS;
    if (finger && !(spot.at - finger.at < SETTLE_MS && near(finger, spot))) finger = null;
    // A finger from another table is ignored until it pauses or goes elsewhere.
    else if (finger && !finger.sentHere) finger = { ...spot };
  }
  document.addEventListener("pointerdown", pressed, { capture: true });

  function sends(move) {
    if (finger || move.value.endsWith("…")) return false;
    // data-second marks a move that is on show only because its card was tapped first.
    if (move.checked || move.closest("[data-second]")) return true;
    return settled && Boolean(move.closest("[data-one-tap]"));
  }

  // Listen for clicks on the label, because arrow keys also fire "click" on each radio that they pass.
  document.addEventListener("click", (event) => {
    const move = event.target.closest("#move-form label")?.control;
    if (move?.name !== "move" || move === event.target || !sends(move)) return;
    event.preventDefault();
    move.checked = true;
    move.dispatchEvent(new Event("change", { bubbles: true }));
    move.form.requestSubmit();
  });

  // Until the answer comes, however long that takes, more taps in that place send nothing.
  document.addEventListener("submit", ({ target }) => {
    if (target.id === "move-form" && spot.at !== undefined) finger = { ...spot, at: Infinity, sentHere: true };
  }, { capture: true });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (finger && detail.requestConfig.verb === "post") finger.at = performance.now();
  });

  const unsettle = () => (appearedAt = performance.now());
  document.addEventListener("board:arrived", ({ detail }) => {
    if (detail.movedOn || detail.newPrompt) unsettle();
    if (finger && detail.newPrompt) finger.at = performance.now();
  });
  document.addEventListener("board:uncovered", unsettle);
  document.addEventListener("visibilitychange", unsettle);
  window.addEventListener("pageshow", () => (finger = { at: unsettle() }));
})();
