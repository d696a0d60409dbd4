// The coached round's own script. The rest are a table's.
"use strict";

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("connection").hidden = Boolean(detail.successful);
});

// A table keeps a refused move chosen, so that it can be corrected. Here the point is to choose another.
document.addEventListener("board:arrived", () => {
  for (const move of document.querySelectorAll("[name=move]:checked")) move.checked = false;
});

// "Play bots" makes a guest, whose deadlines are shown in the browser's zone.
document.addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[data-my-zone]");
  if (field) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
});
