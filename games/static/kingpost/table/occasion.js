// The end of a game: the result makes an entrance, and gold rains on a winner. It happens once for a table in each tab.
"use strict";

(() => {
  const FLAKES = 44;
  const between = (least, most) => least + Math.random() * (most - least);
  let marked = false;

  function isNew() {
    const key = `ended ${location.pathname}`;
    try {
      if (sessionStorage.getItem(key)) return false;
      sessionStorage.setItem(key, "1");
    } catch {
      // The browser may refuse storage. The occasion then comes again after a reload.
    }
    return true;
  }

  function rain() {
    for (let count = 0; count < FLAKES; count++) {
      const flake = Object.assign(document.createElement("i"), { className: `confetti confetti-${count % 6}` });
      flake.style.left = `${between(0, 97)}%`;
      document.body.append(flake);
      const end = `translate(${between(-12, 12)}vw, ${between(55, 95)}vh) rotate3d(1, ${between(-1, 1)}, 0.6, ${between(500, 1100)}deg)`;
      const fall = [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.8 }, { transform: end, opacity: 0 }];
      motion.run(flake, fall, { delay: between(0, 700), duration: between(1300, 2000), easing: "ease-in" }, () => flake.remove());
    }
  }

  document.addEventListener("board:shown", () => {
    const result = document.querySelector(".result");
    if (!result || marked || document.hidden) return;
    marked = true;
    if (!isNew()) return;
    const won = result.matches(".won");
    for (const winner of result.querySelectorAll(".winners > *")) {
      motion.run(winner, { scale: [0, 1.25, 1], rotate: ["-30deg", "6deg", "0deg"] }, { delay: 150, duration: 700 });
    }
    if (won) rain();
    document.dispatchEvent(new CustomEvent("motion:sound", { detail: { name: won ? "win" : "end", delay: 300 } }));
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.querySelector("#play.behind")) document.dispatchEvent(new Event("board:shown"));
  });
})();
