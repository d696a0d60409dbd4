"""The operator's pages at /admin/. Each shows only the columns that it names."""

from accounts.models import User
from games.admin import mail, people, rulings, tables
from games.admin.base import OperatorSite
from games.models import Notice, Table
from games.models.mail import FailingAddress
from games.models.reports import Report
from games.models.rulings import Ruling

# A separate admin site, because allauth registers its tokens and two-factor secrets on the default one.
site = OperatorSite()
site.register(User, people.Users)
site.register(Report, people.Reports)
site.register(Table, tables.StuckTables)
site.register(Notice, mail.FailedNotices)
site.register(FailingAddress, mail.FailingAddresses)
site.register(Ruling, rulings.Rulings)
