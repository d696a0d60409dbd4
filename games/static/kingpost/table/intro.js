// Pages through a new game's cards of explanation, and remembers that they were dismissed.
"use strict";

(() => {
  const A_YEAR = 365 * 24 * 3600;
  const intro = document.getElementById("intro");
  const cards = intro.querySelector(".basics");
  const onward = document.getElementById("intro-next");
  const shown = () => Math.round((cards.scrollLeft / cards.scrollWidth) * cards.children.length) + 1;
  const atEnd = () => shown() === cards.children.length;

  function count() {
    document.getElementById("intro-count").textContent = `${shown()} of ${cards.children.length}`;
    onward.textContent = atEnd() ? "Play" : "Next";
  }

  onward.addEventListener("click", () => {
    if (atEnd()) intro.close();
    else cards.children[shown()].scrollIntoView({ block: "nearest", inline: "center" });
  });
  cards.addEventListener("scroll", count);
  document.addEventListener("click", ({ target }) => target.closest("#move-form, .opener") && intro.close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && intro.close());
  intro.addEventListener("close", () => {
    document.cookie = `${intro.dataset.cookie}; max-age=${A_YEAR}; path=/; samesite=lax`;
  });
  onward.hidden = false;
  count();
})();
