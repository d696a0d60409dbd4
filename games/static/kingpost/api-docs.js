// Draws the API's reference page from its schema.
const reference = document.getElementById("reference");
SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  // It would put a link inside each button, which screen readers cannot reach.
  deepLinking: false,
  defaultModelsExpandDepth: 0,
  // The default would show the schema to a third party.
  validatorUrl: null,
});
