"""The secret key, allowed hosts, HTTPS, the content security policy and the size of a request."""

from csp.constants import NONE, SELF

from config import data_folder, environment
from config.environment import StartError
from config.settings.kingpost import KINGPOST_DATA_DIR, KINGPOST_SITE_HOST, KINGPOST_SITE_URL

SECRET_KEY = environment.text("KINGPOST_SECRET_KEY") or data_folder.secret_key(KINGPOST_DATA_DIR)
if len(SECRET_KEY) < 50:
    raise StartError("KINGPOST_SECRET_KEY (or secret_key in the data folder) must be 50 characters or more.")

ALLOWED_HOSTS = [KINGPOST_SITE_HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [KINGPOST_SITE_URL]
# The web server takes the client's address from these proxies' X-Forwarded-For, for every per-address limit.
KINGPOST_TRUSTED_PROXIES = environment.networks("KINGPOST_TRUSTED_PROXIES", "127.0.0.1,::1")
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

if KINGPOST_SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = KINGPOST_SITE_URL.removeprefix("https://")
    # Health probes come straight to the process, past the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 86400
    # HSTS for subdomains and HSTS preload are for the domain's owner to choose, and to set at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
