"""allauth lets a localhost redirect URI use any port only if it is stored with none."""

import re
from typing import Any

from django.db import migrations


def drop_ports(apps: Any, schema_editor: Any) -> None:
    for app in apps.get_model("allauth_idp_oidc", "Client").objects.filter(redirect_uris__contains="localhost:"):
        app.redirect_uris = re.sub(r"(?m)^http://localhost:[0-9]+", "http://localhost", app.redirect_uris)
        app.save(update_fields=["redirect_uris"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_account_mail"), ("allauth_idp_oidc", "0001_initial")]
    operations = [migrations.RunPython(drop_ports, migrations.RunPython.noop)]
