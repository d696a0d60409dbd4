"""The web server's parts: the socket, static files, and the ASGI front that stands before Django."""
