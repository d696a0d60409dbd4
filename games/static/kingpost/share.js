// The Share and Copy buttons of templates/share/link.html. Without JavaScript, the link and its QR code remain.
"use strict";

(() => {
  const part = (id) => document.getElementById(id);

  function prepare() {
    if (!part("share")) return;
    part("share-link").hidden = !navigator.share;
    part("copy-link").hidden = false;
    part("copy-link").classList.toggle("primary", !navigator.share);
  }

  async function copy() {
    const [field, button] = [part("invitation-link"), part("copy-link")];
    field.select();
    // The clipboard API is missing on a site without HTTPS.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false)
      || document.execCommand("copy");
    button.textContent = copied ? "Copied" : "Selected";
    part("share-outcome").textContent = copied ? "The link is copied." : "The link is selected, ready to copy.";
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
  }

  async function share(button) {
    try {
      await navigator.share({ text: button.dataset.message, url: part("invitation-link").value });
    } catch (error) {
      // Closing the share sheet is not a failure.
      if (error.name !== "AbortError") copy();
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "copy-link") copy();
    if (target.id === "share-link") share(target);
  });
  document.addEventListener("htmx:afterSettle", prepare);
  prepare();
})();
