// Enhancements for the home, lobby and waiting pages, which all work without JavaScript too.

const announce = (text) => { document.getElementById("announcer").textContent = text; };
const news = () => document.querySelector("[data-announce]")?.textContent;
let lastNews = news();

function prepare() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
  // A guest's deadlines are shown in the browser's zone.
  for (const field of document.querySelectorAll("[data-my-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  }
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

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.closest("#chat")) return;
  prepare();
  // Do not interrupt a screen reader when only the time left has changed.
  if (news() === undefined || news() !== lastNews) announce(news() ?? "The seats have changed.");
  lastNews = news();
});

prepare();
const firstMistake = document.querySelector("[aria-invalid=true]");
firstMistake?.focus();
firstMistake?.scrollIntoView({ block: "center" });
