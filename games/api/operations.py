"""How a route declares itself: its answer, refusals, examples, scope and audience.

    class Note(TypedDict):                      # The docstring and each text are for the schema.
        text: Annotated[str, "Only I can read it."]

    class Notes(Route):
        @Operation("set_note", Note, body=NoteInput, example={"text": "Lead blue"}, who=Who.SEATED)
        def put(self, request: Request, id: str) -> Response:
            '''Keep a note

            The first line of the docstring is the summary, and the rest the description.
            '''

The schema, the check of the token's scope, and the tests that walk and fuzz every route all read this.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

from rest_framework.serializers import Serializer

from accounts.models import Scope
from games.domain.refusals import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Who(Enum):
    """Who may use a route. The services enforce this, and the tests check that they match the declaration."""

    # Any account.
    ACCOUNT = auto()
    # The account that the thing in the path belongs to. Others get 404.
    OWNER = auto()
    # Whoever may look at the table in the path. Others get 404.
    VIEWER = auto()
    # Those with a seat at it. Other viewers get 403.
    SEATED = auto()
    # The person who opened it. Other viewers get 403.
    CREATOR = auto()
    # Those who organise it. Other viewers get 403.
    ORGANISER = auto()
    # Whoever may look at the club in the path. Others get 404.
    MEMBER = auto()


@dataclass(frozen=True)
class Operation:
    """Decorates a route's method. It only describes: the method still reads its own input."""

    # The name of the function in a generated client.
    name: str
    # The response's type: a TypedDict, `Page[SomeTypedDict]`, a serializer, or None for no body. See
    # `openapi.json_schema`.
    answer: Any
    status: int = 200
    who: Who = Who.ACCOUNT
    # None is `read` for GET, and `play` for the rest.
    scope: Scope | None = None
    body: type[Serializer[Any]] | None = None
    query: type[Serializer[Any]] | None = None
    # The refusals to document, besides those of every route: invalid, not_authenticated, forbidden, not_found
    # and throttled.
    refusals: Sequence[type[Refusal]] = ()
    # A body that succeeds, and a typical answer.
    example: Mapping[str, Any] | None = None
    answer_example: Any = None
    # An example of each parameter in the path, other than a table's `id`.
    path: Mapping[str, str | int] = field(default_factory=dict)
    # The descriptions of request headers, and of other media types in which it can answer.
    headers: Mapping[str, str] = field(default_factory=dict)
    media: Mapping[str, str] = field(default_factory=dict)
    # The status when what it would make is there already, if that differs from `status`.
    repeat_status: int | None = None

    def __call__(self, handler: Handler) -> Handler:
        handler.__dict__["operation"] = self
        return handler


def declared(route: object, method: str) -> Operation | None:
    handler = getattr(route, "get" if method == "HEAD" else method.lower(), None)
    return getattr(handler, "operation", None)


def needed_scope(route: object, method: str) -> Scope:
    found = declared(route, method)
    return (found and found.scope) or (Scope.READ if method in ("GET", "HEAD") else Scope.PLAY)
