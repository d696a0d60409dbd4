"""Reads the forms on a page, and sends them as a browser with no JavaScript would."""

import copy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

from django.test import Client

PASSWORD = "a long way round"


@dataclass
class Form:
    url: str
    fields: list = field(default_factory=list)

    def filled(self, **typed):
        return Form(self.url, [pair for pair in self.fields if pair[0] not in typed] + list(typed.items()))

    def send(self, client, **headers):
        content_type = "application/x-www-form-urlencoded"
        headers = {"Origin": "http://testserver"} | headers
        return client.post(self.url, urlencode(self.fields), content_type, headers=headers)


class _Reader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form = url, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and (attrs.get("method") or "").lower() == "post":
            self.form, self.buttons = Form(urljoin(self.url, attrs.get("action") or "")), []
        if self.form is None or "disabled" in attrs:
            return
        name, value, fields = attrs.get("name"), attrs.get("value"), self.form.fields
        if tag == "button" or attrs.get("type") == "submit":
            self.buttons.append((attrs.get("formaction") or "", [(name, value or "")] if name else []))
        elif attrs.get("type") in ("checkbox", "radio"):
            if "checked" in attrs:
                fields.append((name, value or "on"))
        elif tag == "select":
            self.select = name
        elif tag == "option":
            if "selected" in attrs or self.select not in dict(fields):
                self.form.fields = self.form.filled(**{self.select: value or ""}).fields
        elif tag in ("input", "textarea") and name:
            fields.append((name, value or ""))

    def handle_data(self, data):
        if self.form and self.lasttag == "textarea" and data.strip():
            self.form.fields[-1] = (self.form.fields[-1][0], data.strip())

    def handle_endtag(self, tag):
        if tag == "form" and self.form:
            for action, pressed in self.buttons:
                self.forms.append(Form(urljoin(self.form.url, action), self.form.fields + pressed))
            self.form = None


def forms_in(text, url):
    """One for each button that posts."""
    reader = _Reader(url)
    reader.feed(text)
    return reader.forms


def form_on(client, page, action=None):
    forms = forms_in(client.get(page).text, page)
    return next(form for form in forms if (action or page) == form.url)


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def copy_of(client):
    """A browser with the same cookies. What it is sent never reaches the original."""
    other = browser_of()
    other.cookies = copy.deepcopy(client.cookies)
    return other


def log_in(client, user):
    user.refresh_from_db()
    if not user.check_password(PASSWORD):
        user.set_password(PASSWORD)
        user.save()
    form = form_on(client, "/accounts/login/").filled(login=user.username, password=PASSWORD)
    assert form.send(client).status_code == 302


def log_out(client):
    assert form_on(client, "/accounts/logout/").send(client).status_code == 302
