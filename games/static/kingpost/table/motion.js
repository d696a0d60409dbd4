// Moves a board from how it looked to how it looks now. It knows no game: the markup says what is a piece, where it
// comes from and where it goes (see docs/developers/motion.md). The new board is already in place and takes taps.
"use strict";

window.motion = (() => {
  const FLIGHT_MS = 380;
  const TURN_MS = 110;
  const COUNT_MS = 650;
  const ROLL_MS = 520;
  // Between one piece's start and the next's. A whole deal is squeezed into DEAL_MS.
  const GAP_MS = 70;
  const DEAL_MS = 650;
  const EASE = "cubic-bezier(0.35, 0.35, 0.25, 1)";
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const running = new Set();

  const inherited = (element, name) => element.closest(`[data-${name}]`)?.dataset[name];
  const waitOf = (element) => Number(inherited(element, "wait") ?? 0);
  const sound = (name, delay) => document.dispatchEvent(new CustomEvent("motion:sound", { detail: { name, delay } }));

  // Measured from the board's corner, because the page may scroll or shift between two boards.
  function boxOf(element, board) {
    const [box, corner] = [element.getBoundingClientRect(), board.getBoundingClientRect()];
    const x = box.x - corner.x + box.width / 2;
    const y = box.y - corner.y + box.height / 2;
    return { x, y, width: element.clientWidth || box.width };
  }

  function measure(board) {
    const each = (name) => [...board.querySelectorAll(`[data-${name}]`)];
    const [pieces, places] = [new Map(), new Map()];
    for (const place of each("place")) for (const name of place.dataset.place.split(" ")) places.set(name, boxOf(place, board));
    for (const element of each("piece")) {
      const box = boxOf(element, board);
      const down = element.dataset.piece === "down";
      const deal = inherited(element, "deal");
      // A face-down card is known only by where it lies.
      const lies = inherited(element, "place")?.split(" ") ?? [];
      const name = down ? `${lies[0]} ${[...element.parentNode.children].indexOf(element)}` : element.dataset.piece;
      const key = `${deal} ${name}`;
      if (!box.width) continue;
      pieces.set(key, { element, box, down, deal, to: inherited(element, "to"), wait: waitOf(element) });
      // A place that holds pieces is where its top one lies.
      for (const place of lies) places.set(place, { ...box, down, card: true, key });
    }
    const counts = new Map(each("count").map((element) => [element.dataset.count, element.value ?? Number(element.textContent)]));
    const marks = new Set([...each("roll").map((die) => `roll ${die.dataset.roll}`), ...each("appear").map((one) => one.dataset.appear)]);
    return { pieces, places, counts, marks, each };
  }

  // Animates `element`, and calls `done` however the animation ends.
  function run(element, keyframes, timing, done) {
    if (calm.matches) return done?.();
    const animation = element.animate(keyframes, { duration: FLIGHT_MS, easing: EASE, fill: "backwards", ...timing });
    const end = () => {
      running.delete(animation);
      done?.();
    };
    running.add(animation);
    animation.finished.then(end, end);
    return animation;
  }

  // Calls `show` with the progress, from 0 to 1, at each frame. It runs as an animation, so skipping ends it too.
  function tween(element, timing, show, done) {
    const animation = run(element, [], timing, done);
    (function frame() {
      if (!running.has(animation)) return;
      show(animation.effect.getComputedTiming().progress ?? 1);
      requestAnimationFrame(frame);
    })();
  }

  // The transform that puts something that lies at `box` at `other`.
  function shift(box, other, scale = other.width / box.width, turn = 0) {
    return `translate(${other.x - box.x}px, ${other.y - box.y}px) rotate(${turn}deg) scale(${scale})`;
  }

  // Lays `element` over the board for the length of one animation. It goes inside the game's own root, to keep its look.
  function overlay(board, element, box) {
    for (const part of [element, ...element.querySelectorAll("*")]) {
      for (const name of part.getAttributeNames()) if (/^(id|role|data-|aria-)/.test(name)) part.removeAttribute(name);
    }
    element.setAttribute("aria-hidden", "true");
    element.classList.add("in-flight");
    if (box.width) element.style.width = `${box.width}px`;
    (board.querySelector("[data-motion]") ?? board).append(element);
    const here = boxOf(element, board);
    Object.assign(element.style, { left: `${box.x - here.x}px`, top: `${box.y - here.y}px` });
    return element;
  }

  function fly({ element, box, down }, origin, delay, fresh) {
    const far = Math.hypot(origin.x - box.x, origin.y - box.y) > box.width * 1.2;
    const start = shift(box, origin, fresh && !origin.card ? 0.4 : undefined, fresh && origin.down ? -10 : 0);
    // A card that was face down turns over on its way.
    const turning = origin.down && !down;
    const keyframes = [{ transform: `${start} scaleX(${turning ? 0.1 : 1})` }, { transform: `${shift(box, box)} scaleX(1)` }];
    if (fresh && (origin.down || !origin.card)) {
      keyframes[0].opacity = 0;
      keyframes.splice(1, 0, { opacity: 1, offset: 0.15 });
    }
    element.classList.toggle("flying", far || fresh);
    run(element, keyframes, { delay }, () => element.classList.remove("flying"));
    if (far || fresh) sound(inherited(element, "sound") ?? "card", delay + FLIGHT_MS / 3);
  }

  function leave(board, { element, box, wait }, goal) {
    const ghost = overlay(board, element.cloneNode(true), box);
    const end = shift(box, goal, Math.min(0.45, goal.width / box.width), 14);
    const keyframes = [{ transform: shift(box, box) }, { opacity: 1, offset: 0.8 }, { transform: end, opacity: 0 }];
    run(ghost, keyframes, { delay: wait, duration: FLIGHT_MS + 60, easing: "cubic-bezier(0.5, 0, 0.4, 1)" }, () => ghost.remove());
    sound("sweep", wait);
  }

  // The first half of turning a card over: its back stays where it lay, and then goes edge on.
  function turnOver(board, { element, box }, delay) {
    const back = overlay(board, element.cloneNode(true), box);
    run(back, { transform: ["scaleX(1)", "scaleX(0.1)"] }, { delay, duration: TURN_MS, easing: "ease-in" }, () => back.remove());
  }

  function movePieces(board, before, now) {
    const gone = new Map([...before.pieces].filter(([key]) => !now.pieces.has(key)));
    const arrivals = [];
    for (const [key, piece] of now.pieces) {
      const was = before.pieces.get(key)?.box;
      if (was && Math.hypot(was.x - piece.box.x, was.y - piece.box.y, was.width - piece.box.width) > 2) fly(piece, was, 0, false);
      const from = was ? undefined : inherited(piece.element, "from");
      const itself = gone.get(`${piece.deal} ${from}`);
      if (itself) gone.delete(`${piece.deal} ${from}`);
      const origin = itself ? { ...itself.box, card: true } : (before.places.get(from) ?? now.places.get(from));
      if (origin) arrivals.push([piece, origin]);
    }
    const leavers = [...gone.values()].filter(({ to }) => now.places.has(to));
    for (const piece of leavers) leave(board, piece, now.places.get(piece.to));
    // The table is cleared before anything new lands on it, and a deal goes round one card at a time.
    const pause = leavers.some(({ wait }) => !wait) ? FLIGHT_MS * 0.7 : 0;
    const dealt = new Map();
    const turnOf = ({ element }) => {
      const hand = element.closest("[data-from]");
      return dealt.set(hand, (dealt.get(hand) ?? 0) + 1).get(hand);
    };
    const gap = Math.min(GAP_MS, DEAL_MS / arrivals.length);
    const inOrder = arrivals.map((arrival) => [turnOf(arrival[0]), ...arrival]).sort((one, other) => one[0] - other[0]);
    inOrder.forEach(([, piece, origin], index) => {
      const back = origin.down && !piece.down && gone.get(origin.key);
      if (back) turnOver(board, back, pause + index * gap);
      fly(piece, origin, pause + index * gap + (back ? TURN_MS : 0), true);
    });
  }

  function count(board, element, from, to) {
    const timing = { delay: waitOf(element), duration: COUNT_MS, easing: "ease-out" };
    const at = (progress) => from + (to - from) * progress;
    if (element.matches("meter")) return tween(element, timing, (p) => (element.value = at(p)), () => (element.value = to));
    // The text keeps the true number, for screen readers. The stylesheet paints this one over it.
    tween(element, timing, (p) => (element.dataset.showing = Math.round(at(p))), () => delete element.dataset.showing);
    const noise = element.dataset[to > from ? "gain" : "loss"];
    if (noise === undefined) return;
    sound(noise, timing.delay);
    const { x, y } = boxOf(element, board);
    const change = Object.assign(document.createElement("b"), { className: `change ${to > from ? "gain" : "loss"}` });
    change.textContent = to > from ? `+${to - from}` : `−${from - to}`;
    // Scores stand close together, so a change beside one would cover the next.
    overlay(board, change, board.matches("[data-scores]") ? { x, y: y + 32 } : { x: x - 40, y });
    const rise = { opacity: [0, 1, 1, 1, 0], transform: ["translateY(12px) scale(0.5)", "translateY(-2px) scale(1.15)", "translateY(-12px)"] };
    run(change, rise, { ...timing, duration: COUNT_MS * 1.6, easing: "linear" }, () => change.remove());
    const struck = to < from && element.closest("[data-shakes]");
    if (struck) run(struck, { translate: ["0", "-6px", "5px", "-3px", "2px", "0"] }, { delay: timing.delay, easing: "linear" });
  }

  function roll(die) {
    const pips = die.querySelector("use");
    if (!pips) return;
    const result = pips.getAttribute("href");
    const timing = { delay: waitOf(die), duration: ROLL_MS, easing: "ease-out" };
    const tumble = (p) => pips.setAttribute("href", p > 0.85 ? result : result.replace(/\d$/, (n) => ((Number(n) + 2 + Math.floor(p * 6) * 5) % 6) + 1));
    tween(die, timing, tumble, () => pips.setAttribute("href", result));
    run(die, { rotate: ["-360deg", "0deg"], scale: [1, 1.3, 0.94, 1.06, 1], translate: ["0 0", "0 -12px", "0 0", "0 -3px", "0 0"] }, timing);
    sound("dice", timing.delay);
  }

  function appear(element) {
    const delay = waitOf(element);
    run(element, { opacity: [0, 1], scale: [0.7, 1] }, { delay, duration: 300, easing: "cubic-bezier(0.3, 1.4, 0.6, 1)" });
    if (element.dataset.sound) sound(element.dataset.sound, delay);
  }

  // `before` is what `measure` gave for the board that `board` replaces.
  function play(before, board) {
    const now = measure(board);
    movePieces(board, before, now);
    for (const element of now.each("count")) {
      const [from, to] = [before, now].map(({ counts }) => counts.get(element.dataset.count));
      if (from !== undefined && from !== to && element.getClientRects().length) count(board, element, from, to);
    }
    for (const die of now.each("roll")) if (!before.marks.has(`roll ${die.dataset.roll}`)) roll(die);
    for (const element of now.each("appear")) if (!before.marks.has(element.dataset.appear)) appear(element);
  }

  // What a page that has just opened plays: a fresh deal, the roll to be used, and the gold of the last round.
  function open(board) {
    const before = measure(board);
    for (const [key, { element }] of before.pieces) if (element.closest("[data-fresh]")) before.pieces.delete(key);
    for (const die of before.each("roll")) before.marks.delete(`roll ${die.dataset.roll}`);
    for (const element of before.each("was")) before.counts.set(element.dataset.count, Number(element.dataset.was));
    play(before, board);
  }

  function finish() {
    for (const animation of running) animation.finish();
  }

  return { measure, play, open, finish, run };
})();
