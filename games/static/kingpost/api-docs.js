// Draws the API's reference page from its schema.
const reference = document.getElementById("reference");
SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // The default would show the schema to a third party.
  validatorUrl: null,
});
