"""What a suspension does at a person's tables. Unlike a deletion, it can be undone."""

from accounts.models import User
from games.models import Table
from games.services.competitions import members
from games.services.locked import log
from games.services.locked.change import changing
from games.services.opening import lobby
from games.services.people import deactivation


def clear_tables(user: User) -> None:
    """Leaves no table waiting for a suspended account or its bot accounts. It is safe to run again."""
    # Waiting tables come first, as one of them may have been starting.
    for table_id in deactivation.tables_of(user, Table.Status.WAITING).values_list("pk", flat=True):
        lobby.remove_unwelcome(table_id)
    for table_id in deactivation.tables_of(user, Table.Status.PLAYING).values_list("pk", flat=True):
        with changing(table_id) as change:
            if change.table.status == Table.Status.PLAYING:
                log.replace_suspended(change)
    members.replace_suspended(user)
