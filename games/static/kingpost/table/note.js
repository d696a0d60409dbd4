// The private note: saved on leaving, and kept as a draft in this tab until the site has it.
"use strict";

(() => {
  const form = document.getElementById("note-form");
  const text = document.getElementById("note-text");
  const outcome = document.getElementById("note-outcome");
  let saved = form.querySelector(".errorlist") ? null : text.defaultValue;
  let sending = "";

  function keepDraft() {
    if (text.value === saved) drafts.drop("note");
    else drafts.set("note", { text: text.value, version: form.elements.version.value });
  }

  text.addEventListener("input", () => {
    outcome.querySelector(".muted")?.remove();
    keepDraft();
  });
  form.addEventListener("htmx:beforeSend", () => (sending = text.value));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.getResponseHeader("Kingpost-Talk") !== "kept") return;
    const merged = outcome.querySelector("[data-merged]")?.dataset.merged;
    if (merged) text.value = text.value === sending ? merged : `${merged}\n${text.value}`;
    saved = merged ?? sending;
    keepDraft();
  });

  // A phone may close a hidden tab with no further event. `keepalive` outlives the page.
  function saveNow() {
    if (text.value === saved) return;
    const body = new URLSearchParams(new FormData(form));
    fetch(form.action, { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
  }
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  window.addEventListener("pagehide", saveNow);

  const draft = drafts.get("note");
  if (draft && draft.text.trim() !== text.value.trim()) {
    text.value = draft.text;
    // Restore the version that the draft was based on, so that saving it cannot overwrite a newer note.
    form.elements.version.value = draft.version;
    form.closest("details").open = true;
    window.addEventListener("load", () => form.requestSubmit());
  } else keepDraft();
})();
