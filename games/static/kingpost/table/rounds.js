// The strip of a match's rounds. It is one tab stop, and the arrow keys move along it.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const tabs = () => [...document.querySelectorAll(".round-tab")];

  function oneTabStop() {
    for (const tab of tabs()) tab.tabIndex = tab.hasAttribute("aria-current") ? 0 : -1;
  }
  document.addEventListener("board:arrived", oneTabStop);
  oneTabStop();

  document.addEventListener("keydown", (event) => {
    const all = tabs();
    const place = all.indexOf(event.target);
    const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (place < 0 || to === undefined || event.altKey) return;
    event.preventDefault();
    all.at(to % all.length).focus();
  });

  // Moves that are still being shown belong to the round that is being left.
  document.addEventListener("click", ({ target }) => target.closest(".round-tab") && byId("skip")?.click());

  // A round that comes to await the player does not take the board away while they plan ahead in another.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "play" && byId("ahead")?.open) detail.parameters.round = byId("play").dataset.round;
  });
})();
