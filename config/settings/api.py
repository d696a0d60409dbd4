"""The REST API and its OpenAPI schema."""

API_APPS = ["rest_framework", "drf_spectacular", "drf_spectacular_sidecar"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.access.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["games.api.access.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttle.AccountThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.BodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.problems.handle",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Kingpost",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
