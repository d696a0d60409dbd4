"""Tags for the banner that warns a user when mail cannot reach them."""

from django import template

from games.notices.email.smtp import latest_trouble
from games.store.mail_addresses import mail_status

register = template.Library()
register.simple_tag(mail_status)
register.simple_tag(latest_trouble, name="latest_mail_trouble")
