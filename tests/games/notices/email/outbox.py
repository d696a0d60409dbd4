"""Reading the outbox, and answering it as a player would."""

from email.message import EmailMessage
from email.utils import make_msgid

from django.core import mail

SEND = "django.core.mail.backends.locmem.EmailBackend.send_messages"


def letters(user):
    return [letter for letter in mail.outbox if letter.to == [user.email]]


def tags(user):
    """The subjects of a person's mails, less the name of the table."""
    return [letter.subject.partition("]")[0].lstrip("[") for letter in letters(user)]


def html(letter):
    return letter.alternatives[0].content


def prefer(user, **fields):
    for name, value in fields.items():
        setattr(user, name, value)
    user.save()


def reply(letter, text, **headers):
    """The bytes of a reply. A header's hyphens are written as underscores."""
    message = EmailMessage()
    usual = {"From": letter.to[0], "To": letter.reply_to[0], "Message_ID": make_msgid(domain="example.org")}
    for name, value in (usual | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(text)
    return message.as_bytes()
