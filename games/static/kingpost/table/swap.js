// Swaps in a fresh board without losing a half-made choice, an open panel or the focus.
// The other scripts hear `board:leaving` just before, and `board:arrived` once all is restored.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...byId("play").querySelectorAll(selector)];
  const counterpart = (selector) => (selector ? all(selector)[0] : null);
  const promptNow = () => all("[name=prompt]")[0]?.value;
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  let before = null;

  // A swap between a finger's touch and its lift would lose the tap. The limit is for a lift that is never reported.
  const LONGEST_PRESS_MS = 1500;
  const LIFT_TO_CLICK_MS = 80;
  let pressedUntil = 0;
  document.addEventListener("pointerdown", ({ target }) => {
    if (target.closest("#play")) pressedUntil = performance.now() + LONGEST_PRESS_MS;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () => (pressedUntil = Math.min(pressedUntil, performance.now() + LIFT_TO_CLICK_MS)));
  }

  function selectorOf(element) {
    if (element.id) return `#${CSS.escape(element.id)}`;
    if (!element.name) return null;
    return `[name="${CSS.escape(element.name)}"][value="${CSS.escape(element.value)}"]`;
  }

  function editedQueue() {
    const places = all("[name=queued][id^=queued]");
    const saved = (place) => place.querySelector("[selected]")?.value ?? "";
    return places.some((place) => place.value !== saved(place)) ? places.map((place) => place.value) : null;
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "live") return;
    // Swap in only a response that is marked as a board, never a login page or a proxy's error page.
    const isBoard = detail.xhr.getResponseHeader("Kingpost-Board") !== null;
    const { verb, elt } = detail.requestConfig;
    const sent = verb === "post";
    // A poll that started before a move was sent must not overwrite the move's response.
    // Nor may it remove a control that is being tapped, or a link whose own board is on its way.
    const midTap = elt.id === "play" && (performance.now() < pressedUntil || all("a.htmx-request").length > 0);
    const overtaken = !sent && (midTap || !elt.isConnected || all("form.htmx-request").length > 0);
    detail.shouldSwap = isBoard && !overtaken;
    if (isBoard && overtaken) tell("board:stale");
    if (!detail.shouldSwap) return;
    tell("board:leaving");
    before = {
      sent: sent ? elt.id || "other" : "",
      prompt: promptNow(),
      step: byId("play").dataset.step,
      round: byId("play").dataset.round,
      timeline: byId("play").dataset.timeline,
      over: Boolean(byId("result-heading")),
      checked: all("input:checked").map(selectorOf),
      queue: editedQueue(),
      open: all("details[open]").map(selectorOf),
      hadFocus: byId("play").contains(document.activeElement),
      focus: selectorOf(document.activeElement),
    };
  });

  function restoreChoice() {
    const mayCorrect = byId("refusal") && promptNow() === before.prompt;
    if (before.sent === "move-form" && !mayCorrect) return;
    for (const input of before.checked.map(counterpart)) if (input && !input.disabled) input.checked = true;
  }

  function restoreQueue() {
    if (!before.queue || (before.sent === "queue-form" && !byId("refusal"))) return;
    const places = all("[name=queued][id^=queued]");
    const offered = [...(places[0]?.options ?? [])].map((option) => option.value);
    const moves = before.queue.filter((move) => offered.includes(move));
    places.forEach((place, index) => (place.value = moves[index] ?? ""));
  }

  function restoreFocus() {
    if (byId("refusal")) return byId("refusal").focus();
    if (!before.hadFocus) return;
    if (before.sent !== "move-form") counterpart(before.focus)?.focus({ preventScroll: true });
    if (before.sent === "move-form" || !byId("play").contains(document.activeElement)) {
      const fallback = before.sent === "queue-form" && byId("ahead-summary");
      // The end of the game is worth scrolling to.
      (fallback || byId("status")).focus({ preventScroll: before.over || !byId("result-heading") });
    }
  }

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (!before || target.id !== "live") return;
    // The timeline changes when a backup is restored. Reload, because the rest of the page and any half-made choice
    // belong to moves that were undone.
    if (byId("play").dataset.timeline !== before.timeline && !byId("refusal")) return location.reload();
    for (const details of before.open.map(counterpart)) if (details) details.open = true;
    // A choice that was half made in one round of a match means nothing in another.
    if (byId("play").dataset.round === before.round) {
      restoreChoice();
      restoreQueue();
    }
    restoreFocus();
    const movedOn = byId("play").dataset.step !== before.step;
    const newPrompt = promptNow() !== before.prompt;
    before = null;
    document.querySelector(".messages")?.remove();
    byId("announcer").textContent = byId("news").textContent;
    tell("board:arrived", { movedOn, newPrompt });
  });
})();
