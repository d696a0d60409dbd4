// The Share and Copy buttons of templates/share/link.html. Without JavaScript, the link and its QR code remain.
// A page may put a textarea in the link's place, to share a text.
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
    const said = { copied: "The link is copied.", selected: "The link is selected, ready to copy.", ...field.dataset };
    part("share-outcome").textContent = copied ? said.copied : said.selected;
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
  }

  async function share(button) {
    try {
      const { value, type } = part("invitation-link");
      await navigator.share(type === "textarea" ? { text: value } : { text: button.dataset.message, url: value });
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
