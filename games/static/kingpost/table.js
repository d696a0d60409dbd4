// Keeps a table's page up to date and its confirm bar in step. The page works without it.
"use strict";

(() => {
  const POLL_MS = 2000;
  const UNFINISHED = "…";
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...byId("play").querySelectorAll(selector)];
  const chosenMove = () => all("[name=move]:checked")[0];
  const untick = (selector) => all(selector).forEach((input) => (input.checked = false));

  // The confirm bar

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
      // A pick shares a .two-step wrapper with its moves, and is dropped for a move from elsewhere.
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
    // A reason never hides what Confirm would do.
    const still = chosenMove() && !byId("confirm").disabled ? ` Chosen: ${chosenMove().dataset.label}.` : "";
    say(why + still, "why");
  }
  document.addEventListener("click", explain);
  document.addEventListener("focusin", explain);

  // Swapping in a fresh board

  function selectorOf(element) {
    if (element.id) return `#${CSS.escape(element.id)}`;
    if (!element.name) return null;
    return `[name="${CSS.escape(element.name)}"][value="${CSS.escape(element.value)}"]`;
  }

  const counterpart = (selector) => (selector ? all(selector)[0] : null);
  const promptNow = () => all("[name=prompt]")[0]?.value;
  let before = null;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "live") return;
    // Nothing but a board may take the board's place: no login page, and no proxy's apology.
    const isBoard = detail.xhr.getResponseHeader("Kingpost-Board") !== null;
    const sent = detail.requestConfig.verb === "post";
    // A poll that set out before a move must not land on top of the move's answer.
    const overtaken = !sent && (!detail.requestConfig.elt.isConnected || all("form.htmx-request").length > 0);
    detail.shouldSwap = isBoard && !overtaken;
    if (!detail.shouldSwap) return;
    before = {
      sent,
      prompt: promptNow(),
      checked: all("input:checked").map(selectorOf),
      open: all("details[open]").map(selectorOf),
      hadFocus: byId("play").contains(document.activeElement),
      focus: selectorOf(document.activeElement),
    };
  });

  function restoreChoice() {
    const mayCorrect = byId("refusal") && promptNow() === before.prompt;
    if (before.sent && !mayCorrect) return;
    for (const input of before.checked.map(counterpart)) if (input && !input.disabled) input.checked = true;
  }

  function restoreFocus() {
    if (byId("refusal")) return byId("refusal").focus();
    if (!before.hadFocus) return;
    if (!before.sent) counterpart(before.focus)?.focus({ preventScroll: true });
    if (before.sent || !byId("play").contains(document.activeElement)) {
      // The end of the game is worth scrolling to.
      byId("status").focus({ preventScroll: byId("play").hasAttribute("hx-get") });
    }
  }

  document.addEventListener("htmx:afterSettle", () => {
    if (!before) return;
    for (const details of before.open.map(counterpart)) if (details) details.open = true;
    restoreChoice();
    showChoice();
    restoreFocus();
    before = null;
    document.querySelector(".messages")?.remove();
    document.title = `${byId("play").dataset.title} · Kingpost`;
    byId("announcer").textContent = byId("news").textContent;
    warn("");
  });

  // Staying up to date

  let moveUnsent = false;

  function warn(words, aboutMove = false) {
    const line = byId("connection");
    if (line.textContent !== words) line.textContent = words;
    line.hidden = !words;
    moveUnsent = aboutMove;
    if (aboutMove) line.scrollIntoView({ block: "nearest" });
  }

  function failed({ detail }) {
    if (detail.requestConfig.verb === "post") {
      const remedy = detail.xhr.status === 403 ? "Reload the page and try again." : "It is safe to confirm again.";
      warn(`The site did not acknowledge that. ${remedy}`, true);
    } else if (!moveUnsent) warn("The site is not answering, so this board may be out of date. Still trying…");
  }
  for (const name of ["sendError", "responseError", "timeout"]) document.addEventListener(`htmx:${name}`, failed);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status === 204 && !moveUnsent) warn("");
  });

  // A hidden tab asks seldom: often enough for its title to say when the turn comes.
  const HIDDEN_POLL_MS = 60000;
  let askedAt = Date.now();

  function refresh() {
    if (document.hidden && Date.now() - askedAt < HIDDEN_POLL_MS) return;
    askedAt = Date.now();
    byId("play").dispatchEvent(new Event("refresh"));
  }
  setInterval(refresh, POLL_MS);
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("online", refresh);
  window.addEventListener("pageshow", ({ persisted }) => persisted && refresh());

  showChoice();
})();
