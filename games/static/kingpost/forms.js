// For every form: keeps what was typed across Back or a reload, stops htmx from replacing a form that has been
// submitted, and scrolls to the first error.
"use strict";

(() => {
  const TEXT = "form[method=post]:not([hx-post]) :is(textarea, input:is([type=text], [type=email], [type=url]))";
  // Drafts are kept for this tab only, and keyed by user, so that the next person to log in sees none of them.
  const prefix = `draft:${document.currentScript.dataset.user}:${location.pathname}:`;

  // A browser may forbid storage, and the forms must work all the same.
  function inStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  const drafts = (window.drafts = {
    get: (name) => inStorage((storage) => JSON.parse(storage.getItem(prefix + name))),
    set: (name, draft) => inStorage((storage) => storage.setItem(prefix + name, JSON.stringify(draft))),
    drop: (name) => inStorage((storage) => storage.removeItem(prefix + name)),
  });

  // Restore drafts only after Back or a reload. On a fresh visit, an old draft would look like a saved setting.
  const cameBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const field of document.querySelectorAll(TEXT)) {
    if (!field.id || field.autocomplete === "one-time-code") continue;
    if (cameBack) field.value = drafts.get(field.id) ?? field.value;
    else drafts.drop(field.id);
    field.addEventListener("input", () => drafts.set(field.id, field.value));
    field.form.addEventListener("submit", () => drafts.drop(field.id));
  }

  document.addEventListener("submit", ({ target }) => {
    if (target.matches("[action='/accounts/logout/']")) inStorage((storage) => storage.clear());
  });

  // Block htmx's refreshes while a form is being submitted. A form that was replaced between two taps would have a new
  // CSRF token, so the server would not recognise the second tap as a repeat.
  const LONGEST_WAIT_MS = 30_000;
  let leavingUntil = 0;
  window.addEventListener("submit", ({ defaultPrevented, target }) => {
    // A dialog's form only closes its dialog, and the page stays.
    if (!defaultPrevented && target.getAttribute("method") !== "dialog") leavingUntil = Date.now() + LONGEST_WAIT_MS;
  });
  window.addEventListener("pageshow", () => (leavingUntil = 0));
  window.addEventListener("htmx:beforeSwap", (event) => {
    if (Date.now() < leavingUntil && event.detail.requestConfig.verb === "get") event.preventDefault();
  });

  const refused = document.getElementById("form-refused");
  if (refused) {
    const field = document.querySelector("main [aria-invalid=true]");
    const error = document.querySelector("main form :is(.errorlist, .message.error)");
    // Wait for "load". Before it, the browser would scroll away to an `autofocus` field or to its previous position.
    window.addEventListener("load", () => {
      field?.focus({ preventScroll: true });
      (error ?? field ?? refused).scrollIntoView({ block: "center", behavior: "instant" });
    });
  }
})();
