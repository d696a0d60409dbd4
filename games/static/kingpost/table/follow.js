// When several moves arrive at once, shows them one by one. Each frame is a picture laid over the real board, which is
// already up to date and accepts input. A tap or a key press skips the remaining frames.
"use strict";

(() => {
  const PACE_MS = 800;
  const MOST_WAITING = 8;
  const byId = (id) => document.getElementById(id);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const wanted = () => !calm.matches && !document.hidden && !document.querySelector("#move-form :checked");

  // The positions still to show. The last of them is the real board's.
  let waiting = [];
  let showing = null;
  let timer = null;

  function frame(board, caption, step) {
    const picture = document.importNode(board, true);
    for (const input of picture.querySelectorAll("input")) input.remove();
    // Remove duplicate ids. The picture's SVG references then resolve to the real board's sprite.
    for (const part of picture.querySelectorAll("[id]")) part.removeAttribute("id");
    picture.classList.add("picture");
    picture.inert = true;
    return { picture, caption, step: Number(step) };
  }

  function retitle() {
    document.title = `${byId("play").dataset.title} · Kingpost`;
  }

  function draw() {
    const behind = waiting.length > 0;
    byId("stage").querySelector(".picture")?.remove();
    byId("following").hidden = !behind;
    // Hide whatever would give away a move that the frames have not reached yet.
    byId("play").classList.toggle("behind", behind);
    for (const step of document.querySelectorAll("#play .steps > li")) step.hidden = behind && step.value > showing.step;
    if (!behind) return retitle();
    byId("stage").append(showing.picture);
    byId("following").firstElementChild.textContent = showing.caption;
  }

  function advance() {
    const wasBehind = byId("play").classList.contains("behind");
    showing = waiting.shift();
    timer = showing ? setTimeout(advance, PACE_MS) : null;
    draw();
    // The result could not take the focus while it was hidden.
    const unfocused = [document.body, byId("skip")].includes(document.activeElement);
    if (wasBehind && !waiting.length && unfocused && byId("result-heading")) byId("status").focus();
  }

  function skip() {
    if (!waiting.length) return;
    const hadFocus = document.activeElement.id === "skip";
    clearTimeout(timer);
    waiting = [];
    advance();
    if (hadFocus) byId("status").focus({ preventScroll: true });
    document.dispatchEvent(new Event("board:uncovered"));
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target.id === "live" && wanted()) detail.headers["Kingpost-Follow"] = "1";
  });

  document.addEventListener("board:arrived", ({ detail }) => {
    if (!wanted() || byId("refusal")) {
      skip();
      return retitle();
    }
    if (detail.movedOn) {
      for (const { content, dataset } of document.querySelectorAll("template.frame")) {
        waiting.push(frame(content.firstElementChild, dataset.caption, dataset.step));
      }
      waiting.push(frame(byId("stage").firstElementChild, byId("news").dataset.caption, byId("play").dataset.step));
      waiting = waiting.slice(-MOST_WAITING);
    }
    if (timer) draw();
    else advance();
  });

  document.addEventListener("pointerdown", ({ target }) => target.closest("#move-form") && skip());
  document.addEventListener("click", ({ target }) => target.closest("#skip, #move-form") && skip());
  document.addEventListener("keydown", ({ target }) => !target.closest("#chat, #skip") && skip());
})();
