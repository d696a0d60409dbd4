"""Every link into the site that its pages, mails and schema give leads somewhere."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core import mail
from django.test import Client
from django.urls import is_valid_path

from games.models import Notice
from tests.browser.pages import Sample, every_page
from tests.cast import make_user

pytestmark = pytest.mark.django_db


class Links(HTMLParser):
    """What a page links to or loads, and the addresses that its forms post to."""

    def __init__(self, text):
        super().__init__()
        self.fetched, self.posted = set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.fetched |= {value for name, value in attrs if name in ("href", "src", "hx-get")}
        self.posted |= {value for name, value in attrs if name in ("action", "formaction", "hx-post")}


def ours(links, base="/"):
    """The links that stay on this site, as paths with their queries."""
    found = (urldefrag(urljoin(base, link.removeprefix(settings.KINGPOST_SITE_URL))).url for link in links)
    return {link for link in found if not urlsplit(link).scheme}


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def leads_somewhere(client, link):
    if link.startswith(settings.STATIC_URL):
        return bool(finders.find(link.removeprefix(settings.STATIC_URL)))
    return client.get(link, follow=True).status_code in (200, 204)


def test_every_link_on_every_page_works_for_whoever_is_shown_it():
    visits, _ = every_page(Sample())
    tried, broken = set(), []
    for visit in visits:
        client = client_of(visit.user)
        with visit.under():
            links = Links(client.get(visit.url, follow=True).text)
            for link in ours(links.fetched, visit.url):
                # A link to log in differs on each page, but only in where it comes back to.
                key = (visit.user, link.partition("?next=")[0])
                if key not in tried and link != visit.url and not leads_somewhere(client, link):
                    broken.append((visit.url, link))
                tried.add(key)
        posts = ours(links.posted, visit.url)
        broken += [(visit.url, link) for link in posts if not is_valid_path(urlsplit(link).path)]
    assert broken == []
    assert len(tried) > 100


def test_every_link_in_mail_works_for_its_reader(wait):
    sample = Sample()
    Client().post("/accounts/password/reset/", {"email": sample.north.email})
    client_of(make_user("new", verified=False)).post(
        "/accounts/email/", {"action_send": "", "email": "new@example.org"}
    )
    for days in (1, 7, 7):
        wait(days=days)
    readers = {user.email: user for user in (sample.north, sample.east, sample.west)}
    given = set()
    for letter in mail.outbox:
        links = set(re.findall(r"https?://[^\s<>]*[^\s<>.,]", letter.body))
        for page, _ in getattr(letter, "alternatives", ()):
            links |= Links(page).fetched
        given |= {(letter.to[0], link) for link in ours(links)}
    assert Notice.objects.filter(mail="sent").values("kind").distinct().count() >= 4
    assert len(given) >= 15
    assert [link for to, link in given if not leads_somewhere(client_of(readers.get(to)), link)] == []


def test_every_address_in_the_schema_exists(client):
    schema = client.get("/api/v1/schema/").json()
    words = json.dumps(schema | {"paths": list(schema["paths"].values())})
    paths = set(re.findall(r"(?<=[\s\"`(])/(?:[\w.-]+/)+", words))
    assert {"/accounts/settings/tokens/", "/accounts/oauth/token/"} <= paths
    assert [path for path in paths if not is_valid_path(path)] == []
