"""The web server's parts: the socket, static files, and the ASGI middleware that runs in front of Django."""
