"""The REST API and its OpenAPI schema."""

API_APPS = ["rest_framework", "drf_spectacular", "drf_spectacular_sidecar"]
API_MIDDLEWARE = ["games.api.cors.middleware", "games.api.shortcut.middleware"]
# Paths with these prefixes allow cross-origin requests. No view under them may read a cookie.
API_CORS_PATHS = ("/api/v1/",)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.access.BearerAuthentication"],
    # `Route` itself asks for a token with the scope that its operation declares.
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttle.AccountThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.BodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "games.api.openapi.generator.DeclaredSchema",
    "EXCEPTION_HANDLER": "games.api.problems.handle",
}

_INTRODUCTION = """\
Play correspondence games from a program. Send a token as `Authorization: Bearer TOKEN`.

1. `POST /api/v1/tables/` opens a table, and `GET /api/v1/tables/?turn=mine` lists those that await you.
2. Pick one of a table's `legal_moves`, and send it to `moves/` with the table's `prompt`.
3. Wait on `GET /api/v1/events/` for your next turn at any table.

A move is safe to send twice. Errors are RFC 9457 problems with a stable `code`. Version 1 only grows: \
expect new fields, games, types of event and error codes, and pass over those that you do not know.
"""

_SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A personal token, from /accounts/settings/tokens/ or OAuth's device flow.",
    },
    "oauth": {
        "type": "oauth2",
        "description": "For an app that acts for other people. It must use PKCE.",
        "flows": {
            "authorizationCode": {
                "authorizationUrl": "/accounts/oauth/authorize/",
                "tokenUrl": "/accounts/oauth/token/",
                "refreshUrl": "/accounts/oauth/token/",
                "scopes": {
                    "read": "See the account, its tables and its feed",
                    "play": "Open and join tables, and move",
                    "manage": "Change the account's settings and webhooks",
                },
            }
        },
    },
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Kingpost",
    "DESCRIPTION": _INTRODUCTION,
    "VERSION": "1",
    "LICENSE": {"name": "MIT", "identifier": "MIT"},
    "SERVERS": [{"url": "/"}],
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
    "GET_LIB_DOC_EXCLUDES": "games.api.openapi.generator.undescribed_classes",
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "games.api.openapi.finishing.finish",
    ],
    "APPEND_COMPONENTS": {"securitySchemes": _SECURITY_SCHEMES},
}
