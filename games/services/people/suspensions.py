"""What a suspension does at a person's tables. Unlike a deletion, it can be undone."""

from accounts.models import User
from games.domain import missing_games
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
            # If its game is not installed, the check that restarts the table calls the stand-in.
            if change.table.status == Table.Status.PLAYING and not missing_games.is_missing(
                change.table.game
            ):
                log.replace_suspended(change)
    members.replace_suspended(user)
