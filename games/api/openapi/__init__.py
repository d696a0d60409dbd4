"""The OpenAPI schema, generated from each route's `Operation`. Only a request for the schema builds it."""
