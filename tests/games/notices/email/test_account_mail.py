"""Account mail recovers from a crash as quickly as game mail does."""

from unittest import mock

import pytest
from django.core import mail as django_mail

from accounts.models import AccountMail
from games.notices.email import account_mail, smtp


def test_a_killed_workers_mail_goes_when_the_usual_lease_ends(wait, north):
    mail = north.account_mails.create(kind="alert", address="north@example.org", text="Hello.")
    with mock.patch.object(smtp, "send", side_effect=SystemExit), pytest.raises(SystemExit):
        account_mail.send(mail.pk)
    wait(seconds=smtp.LEASE.seconds - 1)
    assert not django_mail.outbox
    wait(seconds=1)
    assert mail.key.hex in django_mail.outbox[0].extra_headers["Message-ID"]
    assert not AccountMail.objects.exists()
