"""The ASGI front, on a real socket, and what is kept out of the logs."""

import json
import logging
import socket
import threading

import pytest
import requests
import uvicorn
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponseServerError
from django.urls import resolve
from django.utils.log import log_response

from config.http.front import Front
from config.http.threads import OnThreads
from config.logs import RoutesForPaths

LIMIT = 2048


def echo(environ, start_response):
    request = WSGIRequest(environ)
    start_response("200 OK", [])
    yield json.dumps({"body": request.body.decode(), "headers": dict(request.headers)}).encode()


async def stream(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"streamed"})


@pytest.fixture(scope="module")
def port():
    front = Front(OnThreads(echo, 2), lambda scope: stream if scope["path"] == "/live" else None, LIMIT, 1)
    server = uvicorn.Server(uvicorn.Config(front, interface="asgi3", lifespan="off", log_config=None))
    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    yield listener.getsockname()[1]
    server.should_exit = True
    thread.join()


def post(port, path, size, chunked):
    body = iter([b"x" * (size - 1), b"x"]) if chunked else b"x" * size
    return requests.post(f"http://127.0.0.1:{port}{path}", data=body, timeout=30)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_at_the_limit_reaches_django(port, chunked):
    assert post(port, "/api/v1/tables/", LIMIT, chunked).json()["body"] == "x" * LIMIT


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("size", [LIMIT + 1, 5_000_000])
def test_a_larger_body_is_a_problem_under_the_api(port, size, chunked):
    answer = post(port, "/api/v1/tables/", size, chunked)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert answer.headers["Content-Type"] == "application/problem+json"


def test_a_larger_form_is_refused_in_words(port):
    assert post(port, "/accounts/login/", LIMIT + 1, False).text == "The request is larger than 2 KB."


def test_a_body_that_never_comes_times_out(port):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 408")


def test_a_stream_bypasses_django(port):
    assert requests.get(f"http://127.0.0.1:{port}/live", timeout=30).text == "streamed"


def test_an_underscored_header_cannot_pass_for_a_proxys(port):
    answer = requests.get(f"http://127.0.0.1:{port}/", headers={"X_Forwarded_Proto": "https"}, timeout=30)
    assert "X-Forwarded-Proto" not in answer.json()["headers"]


def test_a_failed_request_is_logged_by_route_without_its_key(rf, caplog):
    request = rf.get("/accounts/password/reset/key/1-hunter2/")
    request.resolver_match = resolve(request.path)
    logger = logging.getLogger("isolated")
    logger.addFilter(RoutesForPaths())
    log_response(
        "%s: %s", "Error", request.path, response=HttpResponseServerError(), request=request, logger=logger
    )
    assert "password/reset" in caplog.text and "hunter2" not in caplog.text
