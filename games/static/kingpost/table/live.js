// Asks for a fresh board when the table's stream says that there is one, or by polling while it has no stream.
"use strict";

(() => {
  const TICK_MS = 500;
  const POLL_MS = 1000;
  // Used while streaming, in case the stream has died silently, and in a hidden tab, so that its title shows a new
  // turn.
  const SLOW_POLL_MS = 60000;
  const RETRY_MS = 3000;
  const REOPEN_MS = 30000;
  const byId = (id) => document.getElementById(id);

  let stream = null;
  // True only after an event has arrived, because a proxy may accept the stream and then buffer its events.
  let streaming = false;
  let reopenAt = 0;
  let stale = false;
  let failing = false;
  let askedAt = Date.now();
  let moveUnsent = false;

  function warn(words, aboutMove = false) {
    const line = byId("connection");
    if (line.textContent !== words) line.textContent = words;
    line.hidden = !words;
    moveUnsent = aboutMove;
    if (aboutMove) line.scrollIntoView({ block: "nearest" });
  }

  function close() {
    stream?.close();
    stream = null;
    streaming = false;
  }

  function open() {
    stream = new EventSource(byId("live").dataset.stream);
    stream.addEventListener("change", ({ data }) => {
      streaming = true;
      if (data !== byId("play").dataset.version) catchUp();
    });
    stream.addEventListener("error", () => {
      streaming = false;
      // The browser reconnects by itself, unless it was refused.
      if (stream.readyState !== EventSource.CLOSED) return;
      close();
      reopenAt = Date.now() + REOPEN_MS;
    });
  }

  function tick() {
    const play = byId("play");
    // Browsers allow only six connections to a site, so only a visible tab keeps its stream open.
    if (document.hidden || !play.hasAttribute("hx-get")) close();
    else if (!stream && Date.now() >= reopenAt) open();
    const pause = document.hidden ? SLOW_POLL_MS : failing ? RETRY_MS : streaming ? SLOW_POLL_MS : POLL_MS;
    if (!stale && Date.now() - askedAt < pause) return;
    if (byId("live").querySelector(".htmx-request")) return;
    stale = false;
    askedAt = Date.now();
    play.dispatchEvent(new Event("refresh"));
  }

  function catchUp() {
    stale ||= !document.hidden;
    tick();
  }

  const isOurs = ({ target }) => target?.id === "live";

  function failed({ detail }) {
    if (!isOurs(detail)) return;
    failing = true;
    if (detail.requestConfig.verb === "post") {
      const remedy = detail.xhr.status === 403 ? "Reload the page and try again." : "It is safe to confirm again.";
      warn(`The site did not acknowledge that. ${remedy}`, true);
    } else if (!moveUnsent) warn("The site is not answering, so this board may be out of date. Still trying…");
  }
  for (const name of ["sendError", "responseError", "timeout"]) document.addEventListener(`htmx:${name}`, failed);

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!isOurs(detail) || detail.xhr.status !== 204) return;
    failing = false;
    if (!moveUnsent) warn("");
  });
  document.addEventListener("board:arrived", () => {
    failing = false;
    warn("");
    // The stream may have announced a newer board while this one was loading.
    setTimeout(tick);
  });

  document.addEventListener("board:stale", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  window.addEventListener("pagehide", close);
  setInterval(tick, TICK_MS);
  // Wait for "load", when htmx has started listening for "refresh".
  window.addEventListener("load", tick);
})();
