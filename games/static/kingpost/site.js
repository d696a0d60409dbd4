// Keeps the number of tables that await the user up to date: in the title, the navigation and <body data-awaiting>.

(() => {
  const body = document.body;
  const otherTabs = new BroadcastChannel("awaiting");
  const ASK_AFTER = 60_000;
  let timer;

  function retitle() {
    const count = Number(body.dataset.awaiting);
    const title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
    if (title !== document.title) document.title = title;
  }

  // A count from another tab restarts this tab's timer, so that many open tabs poll about as often as one.
  function show(count) {
    body.dataset.awaiting = count;
    for (const badge of document.querySelectorAll("[data-awaiting-badge]")) {
      badge.hidden = !count;
      badge.firstElementChild.textContent = count;
    }
    retitle();
    clearTimeout(timer);
    timer = setTimeout(ask, ASK_AFTER);
  }

  function share(count) {
    show(count);
    otherTabs.postMessage(count);
  }

  async function ask() {
    try {
      share((await (await fetch(body.dataset.awaitingUrl)).json()).awaiting);
    } catch {
      timer = setTimeout(ask, ASK_AFTER);
    }
  }

  otherTabs.onmessage = ({ data }) => show(data);
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const marker = target.querySelector("[data-awaiting-now]");
    if (marker) share(Number(marker.dataset.awaitingNow));
  });
  // Another script may set the title without knowing of the count.
  new MutationObserver(retitle).observe(document.querySelector("title"), { childList: true });
  share(Number(body.dataset.awaiting));
})();
