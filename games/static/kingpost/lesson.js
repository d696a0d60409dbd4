// The coached round: says when a stage did not arrive. A table leaves that to live.js.
"use strict";

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("connection").hidden = Boolean(detail.successful);
});
