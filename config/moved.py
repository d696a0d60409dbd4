"""Released names that have moved, and where they are now. `rules_engine.aliases` keeps them working."""

MOVED: dict[str, str] = {
    "config.address": "config.http.address",
    "config.asgi": "config.http.asgi",
    "config.breaker": "config.backends.breaker",
    "config.caches": "config.backends.caches",
    "config.caches.redis": "config.backends.caches.redis",
    "config.caches.sqlite": "config.backends.caches.sqlite",
    "config.disk_queue": "config.backends.disk_queue",
    "config.front": "config.http.front",
    "config.front:Refusal": "config.http.front:HttpError",
    "config.lifeline": "config.roles.lifeline",
    "config.mail": "config.backends.mail",
    "config.migration": "config.roles.migration",
    "config.postgresql": "config.backends.postgresql",
    "config.postgresql.base": "config.backends.postgresql.base",
    "config.sqlite": "config.backends.sqlite",
    "config.sqlite.base": "config.backends.sqlite.base",
    "config.static": "config.http.static",
    "config.supervisor": "config.roles.supervisor",
}
