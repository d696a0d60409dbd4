// Choosing a move: the confirm bar, two-step moves, and moving with one tap.
"use strict";

(() => {
  const UNFINISHED = "…";
  // A tap this soon after a new board appears was probably aimed at the old one. It selects a move, but never submits
  // it.
  const SETTLE_MS = 600;
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...byId("move-form").querySelectorAll(selector)];
  const chosenMove = () => all("[name=move]:checked")[0];
  const untick = (selector) => all(selector).forEach((input) => (input.checked = false));

  function say(words, kind) {
    const line = byId("choice");
    if (!line) return;
    line.dataset.resting ??= line.textContent;
    const text = words ?? line.dataset.resting;
    if (line.textContent !== text) line.textContent = text;
    line.className = kind;
  }

  function showChoice() {
    if (!byId("confirm")) return;
    const move = chosenMove();
    const parts = move?.value.endsWith(UNFINISHED) ? all("[name=part]:checked") : [];
    // A move that takes an exact number of parts gives it as data-parts.
    const missing = move?.dataset.parts ? move.dataset.parts - parts.length : 0;
    let words = move?.dataset.label;
    if (missing) words += missing > 0 ? `: choose ${missing} more` : `: choose ${-missing} fewer`;
    else if (parts.length) words += `: ${parts.map((part) => part.dataset.label ?? part.value).join(", ")}`;
    say(words, move ? "chosen" : "");
    byId("confirm").disabled = !move || missing !== 0;
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.closest("#move-form")) return;
    if (target.name.startsWith("pick-")) untick("[name=move]");
    if (target.name === "move") {
      if (!target.value.endsWith(UNFINISHED)) untick("[name=part]");
      // A pick (a card or piece) shares a .two-step wrapper with its moves. Clear it when a move outside that wrapper
      // is chosen.
      for (const pick of all(".two-step [name^=pick-]")) pick.checked &&= pick.closest(".two-step").contains(target);
    }
    if (target.name === "part" && target.checked) {
      const unfinished = all(`[name=move][value$="${UNFINISHED}"]`);
      if (unfinished.length === 1) unfinished[0].checked = true;
    }
    showChoice();
  });

  function explain({ target }) {
    if (!target.closest?.("#move-form")) return;
    const why = target.closest("[data-why]")?.dataset.why;
    if (!why) return showChoice();
    // Keep showing the chosen move beside the reason, so that it is clear what Confirm will do.
    const still = chosenMove() && !byId("confirm").disabled ? ` Chosen: ${chosenMove().dataset.label}.` : "";
    say(why + still, "why");
  }
  document.addEventListener("click", explain);
  document.addEventListener("focusin", explain);

  // Tab goes from a picked card or piece to its own moves. Left alone, a browser may keep a
  // group's one tab stop on whichever move last had the focus, and skip these.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || !event.target.matches(".two-step [name^=pick-]:checked")) return;
    const moves = [...event.target.closest(".two-step").querySelectorAll("[name=move]")];
    event.preventDefault();
    (moves.find((move) => move.checked) ?? moves[0]).focus();
  });

  // One-tap moves. Listen for clicks on the label, because arrow keys also fire "click" on each radio that they pass.

  let appearedAt = performance.now();
  let pressedAt = -Infinity;
  const unsettle = () => (appearedAt = performance.now());

  document.addEventListener("pointerdown", () => (pressedAt = performance.now()), { capture: true });
  document.addEventListener("click", ({ target }) => {
    const move = target.closest("[data-one-tap] label")?.control;
    if (move?.name !== "move" || move === target || move.value.endsWith(UNFINISHED)) return;
    if (pressedAt - appearedAt < SETTLE_MS) return;
    // The label checks its radio only after this click.
    setTimeout(() => move.checked && move.isConnected && move.form.requestSubmit());
  });

  document.addEventListener("board:arrived", ({ detail }) => {
    if (detail.movedOn || detail.newPrompt) unsettle();
    showChoice();
  });
  document.addEventListener("board:uncovered", unsettle);
  document.addEventListener("visibilitychange", unsettle);
  window.addEventListener("pageshow", unsettle);
  showChoice();
})();
