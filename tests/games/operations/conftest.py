"""Most of a restore's time goes on working out the SQL of the migrations, which is always the same."""

import pytest
from django.db import connection

from games.operations import restores


@pytest.fixture(scope="session")
def schemas():
    return {}


@pytest.fixture(autouse=True)
def remembered_schemas(monkeypatch, schemas):
    """The first restore of each schema runs its migrations. Later ones send the same statements."""
    create_tables = restores._create_tables

    def remembering(migrations):
        key, statements = tuple(migrations), []

        def note(execute, sql, values, many, context):
            statements.append((sql, values, many))
            return execute(sql, values, many, context)

        if key in schemas:
            with connection.cursor() as cursor:
                for sql, values, many in schemas[key][0]:
                    (cursor.executemany if many else cursor.execute)(sql, values)
        else:
            with connection.execute_wrapper(note):
                schemas[key] = statements, create_tables(migrations)
        return schemas[key][1]

    monkeypatch.setattr(restores, "_create_tables", remembering)
