"""A client of a request that stays open."""

import http.client
import json
from functools import cached_property


class Listener:
    def __init__(self, port, path, token=None, stream=True, **headers):
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Accept": "text/event-stream"} if stream else {}
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=8)
        self.connection.request("GET", path, headers=headers)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    @cached_property
    def answer(self):
        return self.connection.getresponse()

    def json(self):
        return json.load(self.answer)

    def block(self):
        """The fields up to the next blank line, a comment under "". Empty at the end of the stream."""
        lines = iter(lambda: self.answer.readline().decode().rstrip("\n"), "")
        return dict(line.split(": ", 1) for line in lines)

    def event(self):
        while "event" not in (block := self.block()):
            assert block, "The stream ended."
        return block
