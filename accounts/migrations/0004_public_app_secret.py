"""A public app's unusable secret cost a full password hash to check. This one matches nothing, cheaply."""

from typing import Any

from django.db import migrations


def mark_public_apps(apps: Any, schema_editor: Any) -> None:
    apps.get_model("allauth_idp_oidc", "Client").objects.filter(secret="!").update(secret="app_secret$1$none$none")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_localhost_on_any_port")]
    operations = [migrations.RunPython(mark_public_apps, migrations.RunPython.noop)]
