"""Middleware that makes every form safe to send twice, or from an old tab."""

# Set on the response to a repeat that arrives while the first request is still running. `config.http.repeats`
# then waits and retries. It is defined here because the server imports it before Django is set up.
STILL_RUNNING_HEADER = "Kingpost-Still-Running"
