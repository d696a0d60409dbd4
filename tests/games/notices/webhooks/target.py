"""A webhook's target on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Target(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://hooks.example.org:{self.server_address[1]}/hook?key=1"
        self.status, self.headers = 204, {}
        self.connections, self.lookups, self.requests = 0, [], []
        # While this is clear, an answer comes a byte at a time and never ends.
        self.prompt = threading.Event()
        self.prompt.set()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def stop(self):
        self.prompt.set()
        self.shutdown()
        self.server_close()

    @property
    def bodies(self):
        return [json.loads(request.body) for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(self)
        with suppress(OSError):
            self.send_response(self.server.status)
            self.flush_headers()
            self.wfile.write(b"X-Slow: ")
            while not self.server.prompt.wait(0.02):
                self.wfile.write(b".")
            self.wfile.write(b"\r\n")
            for name, value in self.server.headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *args):
        pass
