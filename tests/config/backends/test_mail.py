"""The two mail backends."""

import email

from django.core.mail import EmailMessage

from config.backends.mail import FolderBackend, SMTPBackend


def letter(**options):
    return EmailMessage("Your turn", "Play a card.\x1b[2J", to=["north@example.org"], **options)


def test_saved_mail_is_a_file_and_harmless_text_on_the_console(settings, tmp_path, capsys):
    settings.EMAIL_FILE_PATH, settings.KINGPOST_MAIL_DOMAIN = tmp_path / "mail", "games.example.org"
    assert FolderBackend().send_messages([letter()]) == 1
    [path] = (tmp_path / "mail").iterdir()
    assert path.suffix == ".eml"
    assert email.message_from_bytes(path.read_bytes())["Message-ID"].endswith("@games.example.org>")
    shown = capsys.readouterr().out
    assert "Play a card." in shown and "\x1b" not in shown


def test_smtp_names_the_site_not_the_machine_and_keeps_a_given_id(settings, smtp):
    settings.KINGPOST_MAIL_DOMAIN = "games.example.org"
    given = letter(headers={"Message-ID": "<turn-1@example.org>"})
    SMTPBackend("127.0.0.1", smtp.port).send_messages([letter(), given])
    assert smtp.messages[0]["Message-ID"].endswith("@games.example.org>")
    assert smtp.messages[1]["Message-ID"] == "<turn-1@example.org>"
    assert set(smtp.greetings) == {"games.example.org"}
