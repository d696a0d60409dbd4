"""A player's own program: an API client of a running site."""

import requests


class Remote:
    def __init__(self, site, token):
        self.base = f"{site.url}/api/v1/"
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method, path, body=None, timeout=30):
        return self.session.request(method, self.base + path, json=body, timeout=timeout)

    def get(self, path):
        return self._read(self.call("GET", path))

    def post(self, path, body=None):
        return self._read(self.call("POST", path, body))

    def move(self, table, move=None):
        """Answers the prompt of `table`, as the API gave it, with this move or its first legal one."""
        body = {"move": move or table["legal_moves"][0]["move"], "prompt": table["prompt"]}
        return self.post(f"tables/{table['id']}/moves/", body)

    @staticmethod
    def _read(answer):
        assert answer.ok, f"{answer.status_code} {answer.text}"
        return answer.json()
