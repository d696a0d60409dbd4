"""Django's settings, one module a topic. docs/operators/settings.md lists the variables that they read."""

from config.settings.accounts import *
from config.settings.api import *
from config.settings.cache import *
from config.settings.celery import *
from config.settings.core import *
from config.settings.database import *
from config.settings.kingpost import *
from config.settings.logging import *
from config.settings.mail import *
from config.settings.metrics import *
from config.settings.pages import *
from config.settings.replies import *
from config.settings.security import *
from config.settings.streams import *
from config.settings.webhooks import *
