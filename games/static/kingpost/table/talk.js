// The chat: keeps a half-typed line, clears what was sent, and reads out new lines. Says when chat or a note failed.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const lines = () => [...byId("chat-lines").querySelectorAll(".chat-line")];
  const newest = () => Number(lines().at(-1)?.dataset.number ?? 0);
  const outcomeOf = ({ xhr }) => xhr.getResponseHeader("Kingpost-Talk");
  let heard = 0;
  let sending = "";

  byId("chat").addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap = outcomeOf(detail) !== null));
  byId("chat-form").addEventListener("htmx:beforeSend", () => (sending = byId("chat-text").value));
  const keepDraft = () => drafts.set("chat", byId("chat-text").value);
  byId("chat-text").value ||= drafts.get("chat") ?? "";
  byId("chat-text").addEventListener("input", keepDraft);

  byId("chat").addEventListener("htmx:afterRequest", ({ detail }) => {
    if (outcomeOf(detail) !== null || detail.requestConfig.verb === "get") return;
    // The CSRF check failed, because someone else has logged in since. Submit the form without htmx: the page that
    // answers keeps the text and asks what to do.
    if (detail.xhr.status === 403) {
      drafts.drop(detail.elt.id.replace("-form", ""));
      return detail.elt.submit();
    }
    const line = Object.assign(document.createElement("p"), { className: "errorlist unacknowledged" });
    line.textContent = "The site did not acknowledge that. It is safe to try again.";
    detail.target.querySelector(".unacknowledged")?.remove();
    detail.target.append(line);
  });

  byId("chat-form").addEventListener("htmx:afterRequest", ({ detail }) => {
    if (outcomeOf(detail) !== "kept") return;
    const input = byId("chat-text");
    // They may have begun the next line already.
    if (input.value.startsWith(sending)) input.value = input.value.slice(sending.length);
    keepDraft();
    byId("chat-lines").parentElement.scrollTop = 0;
    document.dispatchEvent(new Event("board:stale"));
  });

  function readOut() {
    for (const line of lines().filter((line) => line.dataset.number > heard && !line.matches(".mine"))) {
      byId("announcer").textContent += ` ${line.firstElementChild.textContent} says: ${line.lastElementChild.textContent}`;
    }
  }
  document.addEventListener("board:leaving", () => (heard = newest()));
  document.addEventListener("board:arrived", readOut);
  // Before the start, the lines come by a poll of their own.
  byId("chat-lines").addEventListener("htmx:beforeSwap", () => (heard = newest()));
  byId("chat-lines").addEventListener("htmx:afterSettle", () => byId("play") || readOut());
})();
