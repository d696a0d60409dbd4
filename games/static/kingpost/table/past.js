// Steps through past positions with the arrow keys, and reads out each step.
"use strict";

(() => {
  const LINKS = { ArrowLeft: "previous", ArrowRight: "following", Home: "first", End: "last" };
  const byId = (id) => document.getElementById(id);
  let wordsOpen = false;

  document.addEventListener("keydown", (event) => {
    if (!(event.key in LINKS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    byId(`step-${LINKS[event.key]}`).click();
  });

  document.addEventListener("htmx:beforeSwap", () => (wordsOpen = byId("in-words").open));
  document.addEventListener("htmx:afterSettle", () => {
    byId("in-words").open = wordsOpen;
    byId("announcer").textContent = byId("step-text").textContent;
  });
  // If the request fails, load the link as a normal page, so that the browser shows the error.
  for (const name of ["sendError", "responseError"]) {
    document.addEventListener(`htmx:${name}`, ({ target }) => location.assign(target.href));
  }
})();
