// Comforts for the pages around play. Every one of those pages works without them.

const announce = (text) => { document.getElementById("announcer").textContent = text; };

function showCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is missing on a site without HTTPS.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false)
    || document.execCommand("copy");
  button.textContent = copied ? "Copied" : "Selected";
  announce(copied ? "The link is copied." : "The link is selected, ready to copy.");
  setTimeout(() => { button.textContent = "Copy"; }, 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterSettle", () => {
  showCopyButtons();
  announce(document.querySelector("[data-announce]")?.textContent ?? "The seats have changed.");
});

// A list left in a background tab has gone stale by the time its owner returns.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.querySelector("[data-refresh-on-return]")) location.reload();
});

showCopyButtons();
const firstMistake = document.querySelector("[aria-invalid=true]");
firstMistake?.focus();
firstMistake?.scrollIntoView({ block: "center" });
