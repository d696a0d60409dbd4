// Shows each new board with motion, and several moves that arrive at once one by one. Each frame is a picture laid over
// the real board, which is already up to date and accepts input. A tap or a key press skips to the real board, at rest.
"use strict";

(() => {
  const PACE_MS = 800;
  // With more than a few frames to go, they follow each other faster.
  const FEW = 4;
  const HURRIED_MS = 550;
  const ENDING_MS = 1400;
  const MOST_WAITING = 10;
  const byId = (id) => document.getElementById(id);
  const tell = (name) => document.dispatchEvent(new Event(name));
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const wanted = () => !calm.matches && !document.hidden && !document.querySelector("#move-form :checked");
  const realBoard = () => byId("stage").firstElementChild;
  const scores = () => document.querySelector("#play [data-scores]");
  const boardInSight = () => byId("stage").lastElementChild;

  // The positions still to show. The last of them is the real board's.
  let waiting = [];
  let showing = null;
  let timer = null;
  // How the board in sight looked just before a swap took it away.
  let lastSeen = null;
  // Scores outside the board are hidden while frames are shown, so they count once the last has been.
  let scoresSeen = null;

  const frame = (board, caption, step) => ({ board, caption, step: Number(step) });

  // A real board that a newer one has replaced becomes a picture itself, so that its motion carries on.
  function asPicture(board) {
    for (const input of board.querySelectorAll("input")) input.remove();
    // Remove duplicate ids. The picture's SVG references then resolve to the real board's sprite.
    for (const part of board.querySelectorAll("[id]")) part.removeAttribute("id");
    board.classList.add("picture");
    board.inert = true;
    return board;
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
    byId("stage").append(asPicture(showing.board));
    byId("following").firstElementChild.textContent = showing.caption;
  }

  function advance(before) {
    const wasBehind = byId("play").classList.contains("behind");
    showing = waiting.shift();
    const hold = Number(showing?.board.querySelector("[data-hold]")?.dataset.hold ?? (waiting.length > FEW ? HURRIED_MS : PACE_MS));
    const moves = () => waiting.length > 0 && !showing.ending;
    const next = () => advance(moves() && motion.measure(boardInSight()));
    timer = showing ? setTimeout(next, showing.ending ? Math.max(hold, ENDING_MS) : hold) : null;
    draw();
    if (before) motion.play(before, boardInSight());
    if (!waiting.length && (showing || wasBehind)) tell("board:shown");
    // The result could not take the focus while it was hidden.
    const unfocused = [document.body, byId("skip")].includes(document.activeElement);
    if (wasBehind && !waiting.length && unfocused && byId("result-heading")) byId("status").focus();
  }

  function skip() {
    motion.finish();
    if (!waiting.length) return;
    const hadFocus = document.activeElement.id === "skip";
    clearTimeout(timer);
    waiting = [];
    tell("motion:skipped");
    advance();
    if (hadFocus) byId("status").focus({ preventScroll: true });
    tell("board:uncovered");
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    // A move that is being sent is still checked, but the board that answers it will have no choice to protect.
    const follows = detail.elt.id === "move-form" ? !calm.matches : wanted();
    if (detail.target.id === "live" && follows) detail.headers["Kingpost-Follow"] = "1";
  });

  document.addEventListener("board:leaving", () => {
    lastSeen = motion.measure(boardInSight());
    scoresSeen ??= scores() && motion.measure(scores());
  });

  document.addEventListener("board:shown", () => {
    if (scoresSeen && scores() && !document.hidden) motion.play(scoresSeen, scores());
    scoresSeen = null;
  });

  document.addEventListener("board:arrived", ({ detail }) => {
    if (!wanted() || byId("refusal")) {
      skip();
      if (detail.movedOn && !document.hidden) motion.play(lastSeen, realBoard());
      tell("board:shown");
      return retitle();
    }
    if (detail.movedOn) {
      for (const { content, dataset } of document.querySelectorAll("template.frame")) {
        waiting.push(frame(document.importNode(content.firstElementChild, true), dataset.caption, dataset.step));
      }
      const last = [byId("news").dataset.caption, byId("play").dataset.step];
      // The result takes the top of the page, so the game's last move is shown in a frame of its own first.
      if (byId("result-heading")) waiting.push({ ...frame(realBoard().cloneNode(true), ...last), ending: true });
      waiting.push(frame(realBoard(), ...last));
      waiting = waiting.slice(-MOST_WAITING);
    }
    if (timer) draw();
    else advance(detail.movedOn && lastSeen);
  });

  document.addEventListener("pointerdown", ({ target }) => target.closest("#move-form") && skip());
  document.addEventListener("click", ({ target }) => target.closest("#skip, #move-form") && skip());
  document.addEventListener("keydown", ({ target }) => !target.closest("#chat, #skip") && skip());

  document.addEventListener("DOMContentLoaded", () => {
    // A reload, or the Back button, shows what has been seen already.
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") motion.open(realBoard());
    tell("board:shown");
  });
})();
