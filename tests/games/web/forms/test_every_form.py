"""Presses every button that posts, on every page: once, again while that runs, and again afterwards."""

import re
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core import mail
from django.core.cache import cache
from django.db import connection, transaction
from django.urls import resolve

from games.web.forms.repeats import STILL_RUNNING_HEADER
from tests.browser.pages import Sample, every_page
from tests.games.web.forms.sending import PASSWORD, Form, browser_of, copy_of, forms_in

# What goes into a field that the page leaves empty. A form that needs more is walked as a refused one.
TYPED = {
    "name": "pocket",
    "username": "south",
    "login": "north",
    "email": "south@example.org",
    "url": "https://hooks.example.org/another",
    "redirect_uris": "https://app.example.org/back",
    "text": "Hello",
    "password": PASSWORD,
    "oldpassword": PASSWORD,
    "password1": "the short way home",
    "password2": "the short way home",
}
# The walk proves little unless these, at least, went through and changed something.
MUST_CHANGE = {
    "account_signup",
    "account_login",
    "play_bots",
    "join_table",
    "accounts:tokens",
    "table-move",
    "table-chat",
}


def everything():
    models = apps.get_models(include_auto_created=True)
    return [list(model._base_manager.order_by("pk").values_list()) for model in models], len(mail.outbox)


def typed_into(form):
    fields = [(name, value or TYPED.get(name, "")) for name, value in form.fields]
    return Form(form.url, fields + [("move", "roll")] * form.url.endswith("/move/"))


def send_with_an_early_repeat(form, client):
    """The repeat arrives as the first request makes its first query."""
    early = []

    def interrupt(execute, *args):
        if not early:
            early.append(None)
            early[0] = form.send(copy_of(client))
        return execute(*args)

    with connection.execute_wrapper(interrupt):
        return form.send(copy_of(client)), early


def press(form, client, view):
    """Whether the form changed anything. A repeat changes no more, and is told the same."""
    before = everything()
    if getattr(view, "recognises_repeats", False) or getattr(view, "csrf_exempt", False):
        first = form.send(copy_of(client))
    else:
        first, early = send_with_an_early_repeat(form, client)
        assert all(STILL_RUNNING_HEADER in answer for answer in early), form
    after = everything()
    again = form.send(copy_of(client))
    assert first.status_code < 500 and "form has expired" not in str(getattr(first, "content", "")), form
    assert (again.status_code, again.get("Location")) == (first.status_code, first.get("Location")), form
    assert everything() == after, form
    if "sessionid" in first.cookies:
        assert again.cookies["sessionid"].value == first.cookies["sessionid"].value, form
    if first.status_code == 200 and not first.streaming and 'class="errorlist' in first.text:
        assert 'id="form-refused"' in first.text, form
    return after != before


def test_every_form_is_safe_to_send_twice(db):
    visits, _ = every_page(Sample())
    pressed, changed = set(), set()
    for visit in visits:
        client = browser_of(visit.user)
        with visit.under():
            page = client.get(visit.url, follow=True)
            for form in forms_in(page.text, page.wsgi_request.get_full_path()):
                route = resolve(re.split("[?#]", form.url)[0])
                same = (form.url, visit.user, *(pair for pair in form.fields if "csrf" not in pair[0]))
                if same in pressed:
                    continue
                pressed.add(same)
                cache.clear()
                with transaction.atomic():
                    if press(typed_into(form), client, route.func):
                        changed.add(route.view_name)
                    transaction.set_rollback(True)
    assert changed >= MUST_CHANGE


def test_every_form_that_posts_has_the_token_that_marks_a_repeat():
    """Also those that the walk's sample never shows."""
    templates = Path(settings.TEMPLATES[0]["DIRS"][0])
    lacking = {
        str(path.relative_to(templates))
        for path in templates.rglob("*.html")
        for form in re.findall(r"<form\b.*?</form>", path.read_text(), re.DOTALL)
        if re.search(r'method="post"|html#posts', form) and not re.search(r"csrf_token|chat_outcome", form)
    }
    # A mail provider posts to this one, with no cookie, and it only ever turns mail off or on.
    assert lacking <= {"mail/pages/unsubscribe.html"}
