// Enhancements for the home, lobby and waiting pages, which all work without JavaScript too.

const announce = (text) => { document.getElementById("announcer").textContent = text; };
const news = () => document.querySelector("[data-announce]")?.textContent;
let lastNews = news();

function prepare() {
  // A guest's deadlines are shown in the browser's zone.
  for (const field of document.querySelectorAll("[data-my-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  }
}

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
