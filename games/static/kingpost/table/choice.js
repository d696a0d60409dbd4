// Choosing a move: the confirm bar and two-step moves. taps.js sends a move without the bar.
"use strict";

(() => {
  const UNFINISHED = "…";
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
    // taps.css adds "Tap it again" to a line of class "again".
    say(words, !move ? "" : move.value.endsWith(UNFINISHED) ? "chosen" : "chosen again");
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

  document.addEventListener("board:arrived", showChoice);
  showChoice();
})();
