"""An API client that calls the site in this process, and checks every answer against the schema."""

import json

from django.test import Client

from accounts import tokens
from tests.games.api.conformance import check


class Api:
    def __init__(self, user=None, scopes=tokens.ALL):
        headers = {"Authorization": f"Bearer {tokens.issue(user, 'test', scopes)[1]}"} if user else {}
        self.client = Client(headers=headers)

    def get(self, path, **headers):
        return check(self.client.get(self._url(path), headers=headers))

    def post(self, path, body=None, **headers):
        return self.send("POST", path, body, **headers)

    def put(self, path, body=None, **headers):
        return self.send("PUT", path, body, **headers)

    def send(self, method, path, body=None, **headers):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return check(self.client.generic(method, self._url(path), data, "application/json", headers=headers))

    def table(self, table):
        return self.get(f"tables/{table.id}/").json()

    def move(self, table, move, prompt=None):
        body = {"move": move, "prompt": prompt or self.table(table)["prompt"]}
        return self.post(f"tables/{table.id}/moves/", body)

    def everything(self, path):
        """All the results of a list, across its pages."""
        results = []
        while path:
            page = self.get(path).json()
            results += page["results"]
            path = page["next"]
        return results

    @staticmethod
    def _url(path):
        return path if path.startswith("http") else f"/api/v1/{path}"


def problem(answer):
    assert answer["Content-Type"] == "application/problem+json"
    assert answer.json()["status"] == answer.status_code
    return answer.status_code, answer.json()["code"]
