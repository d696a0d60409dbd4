"""Sessions and their users are read with plain SQL, and must behave as Django's own do."""

from datetime import timedelta

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db as djangos
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.sessions import AuthenticationBackend, SessionStore
from tests.cast import make_user


def test_someone_who_logged_in_with_an_earlier_release_stays_logged_in(db, client):
    user, session = make_user("ada"), djangos.SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    session.create()
    client.cookies["sessionid"] = session.session_key
    assert client.get("/").wsgi_request.user == user


def test_an_expired_or_unknown_session_is_empty_and_loses_its_key(db):
    session = SessionStore()
    session["kept"] = 1
    session.create()
    assert djangos.SessionStore(session.session_key).load() == SessionStore(session.session_key).load()
    assert SessionStore(session.session_key).load() == {"kept": 1}
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    for key in (session.session_key, "a" * 32):
        gone = SessionStore(key)
        assert (gone.load(), gone.session_key) == ({}, None)


def test_a_user_is_read_as_the_orm_reads_them_unless_they_are_inactive_or_gone(db):
    user, backend = make_user("ada"), AuthenticationBackend()
    read, by_orm = backend.get_user(user.pk), User.objects.get(pk=user.pk)
    assert vars(read) | {"_state": None} == vars(by_orm) | {"_state": None}
    User.objects.update(is_active=False)
    assert backend.get_user(user.pk) is None
    assert backend.get_user(user.pk + 1) is None
