from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_exports")]

    operations = [
        migrations.RenameField("table", "end_reason", "ending"),
        migrations.AddField("table", "called_off_by", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("seat", "rating_gained", models.IntegerField(null=True)),
        migrations.AlterField(
            "entry",
            "kind",
            models.CharField(
                choices=[
                    ("start", "Start"),
                    ("move", "Move"),
                    ("resign", "Resign"),
                    ("forfeit", "Forfeit"),
                    ("timeout", "Timeout"),
                    ("close", "Close"),
                    ("call_off", "Call Off"),
                    ("note", "Note"),
                ],
                max_length=10,
            ),
        ),
    ]
