"""0.1.0 mailed reset links to an unverified new address. Those links must not outlive an upgrade."""

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str


@pytest.mark.parametrize("changing_address", [False, True])
def test_an_old_link_works_only_if_it_must_have_gone_to_the_owner(client, north, changing_address):
    if changing_address:
        EmailAddress.objects.create(user=north, email="typo@example.org")
    key = f"{user_pk_to_url_str(north)}-{EmailAwarePasswordResetTokenGenerator().make_token(north)}"
    page = client.get(f"/accounts/password/reset/key/{key}/", follow=True)
    assert ('name="password1"' in page.text) != changing_address
