"""The OpenAPI schema, made from what the routes declare. No request but the schema's own runs this."""
