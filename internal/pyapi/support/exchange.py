"""A request that was sent, and its response."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import names, shapes, values
from .client import Reply
from .credentials import Badge
from .encoding import Message
from .request import Request
from .schemas import Flat
from .uploads import is_file
from .values import Json
from .verdicts import Blocked, Failure, Skip

if TYPE_CHECKING:
    from .service import Service

_ACCESS_ERRORS = names.vocabulary("unauthenticated unauthorized forbidden rate_limited")


@dataclass(eq=False, repr=False)
class Exchange:
    service: Service
    request: Request
    """Has its placeholders filled in, while `written` is from before that."""
    written: Request
    message: Message
    """Lacks the credentials, which are in `badges`."""
    badges: list[Badge]
    reply: Reply

    def __post_init__(self) -> None:
        self.schemas = self.service.schemas
        self.operation = self.request.operation
        self.status = self.reply.status
        self.headers = self.reply.headers
        self._text = self.reply.body.decode(errors="replace")
        try:
            self._whole, self.is_json = values.parse(self._text), True
        except ValueError:
            self._whole, self.is_json = None, False
        self.json = self._whole
        """The body, or in GraphQL the value of the field."""
        self.errors: list[Json] = []
        if self.operation.is_graphql:
            self.json = values.get(self._whole, "data", self.operation.path)
            self.errors = values.items(values.get(self._whole, "errors"))

    @property
    def succeeded(self) -> bool:
        return self.status // 100 == 2 and not self.errors

    @property
    def outcome(self) -> str:
        """Is the same for two answers that turn a request down alike."""
        return values.text(
            values.get(self.errors, "0", "message") if self.errors else self.status
        )

    @property
    def is_turned_away(self) -> bool:
        """The server answered before it looked at the request."""
        details = values.get(self.errors, "0", "extensions")
        code = values.text(
            values.get(details, "code") or values.get(details, "classification")
        )
        return self.status in {401, 403, 429} or code.lower() in _ACCESS_ERRORS

    @property
    def is_declared_conflict(self) -> bool:
        """The state of things, which no schema tells of, is against the request."""
        return self.status == 409 and self.operation.declares("409")

    @property
    def found_nothing(self) -> bool:
        return self.status in {404, 410} or (
            self.operation.is_graphql and self.status == 200 and self.json is None
        )

    def entity(self) -> tuple[Json, Flat | None]:
        """Gives the thing that the response is about, and its schema."""
        path, flat = shapes.entity_in(
            self.schemas, shapes.answer_of(self.schemas, self.operation)
        )
        if (
            flat is None
            and isinstance(values.get(self.json, "data"), dict)
            and not values.has(self.json, "id")
        ):
            path = ["data"]
        return values.get(self.json, *path), flat

    def sent_entity(self) -> tuple[Json, Flat | None]:
        """Gives the fields that were sent of the thing, without its files."""
        body = shapes.body_of(self.schemas, self.operation, self.request.content_type)
        path, flat = shapes.entity_in(
            self.schemas, self.schemas.flat(body.get("schema"))
        )
        sent = values.get(self.request.inputs, "body", *path)
        for name in values.fields(sent):
            own = self.schemas.at(flat, name)
            if is_file(own) or (
                own and own.kind == "array" and is_file(self.schemas.at(own, "0"))
            ):
                sent = values.drop(sent, [name])
        return sent, flat

    def items(self) -> list[Json]:
        """Gives the list in the response: where its schema says, or else the first one."""
        if not self.succeeded:
            return []
        path, item = shapes.list_in(
            self.schemas, shapes.answer_of(self.schemas, self.operation)
        )
        if item:
            return values.items(values.get(self.json, *path))
        lists = (
            value
            for value in values.fields(self.json).values()
            if isinstance(value, list)
        )
        return next(lists, values.items(self.json))

    def shown(self) -> str:
        """Gives the status and the body, without the fields that look like secrets."""
        return f"{self.status} {values.dump(names.masked(self._whole)) if self.is_json else self._text}"

    def curl(self) -> str:
        return self.service.curl(self.message, self.badges)

    def failure(
        self,
        cause: str,
        expected: str,
        got: str | None = None,
        verdict: type[Failure] = Failure,
    ) -> Failure:
        """Words what this exchange shows. What it got defaults to the response."""
        excerpt = self.service.run.secrets.excerpt
        return verdict(
            cause,
            excerpt(expected),
            excerpt(self.shown() if got is None else got),
            self.curl(),
        )

    def blocked(self, cause: str, expected: str) -> Failure:
        return self.failure(cause, expected, verdict=Blocked)

    def unexpected(self, expected: str) -> Failure:
        if self.status >= 500:
            return self.failure(f"{self.operation} answered {self.status}", expected)
        if self.operation.is_graphql:
            return self.failure(
                f"{self.operation} did not answer with {expected}", expected
            )
        return self.failure(
            f"{self.operation} answered {self.status}, not {expected}", expected
        )

    def conflict(self, what: str) -> Skip:
        return Skip(f"{self.operation} answered its declared 409 to {what}")

    def require_admission(self) -> None:
        """Ends a test that credentials or a rate limit keep from its subject."""
        if not self.is_turned_away:
            return
        expected = "an answer to the request itself"
        if self.status == 429:
            raise self.blocked(
                "the server answered 429; lower the rate with QAGEN_RATE", expected
            )
        if (
            not self.badges
            and not self.operation.security
            and self.service.description.schemes
        ):
            raise self.failure(
                f"{self.operation} asks for credentials, and is described as open to all",
                expected,
            )
        if not self.badges:
            raise self.blocked(
                "the server asks for credentials, and none were given; set QAGEN_TOKEN",
                expected,
            )
        if self.status == 403:
            raise self.blocked(
                f"{self.operation} answered 403 to the credentials", expected
            )
        raise self.blocked("the server refused the credentials", expected)

    def require_success(self) -> None:
        self.require_admission()
        if not self.succeeded:
            raise self.unexpected("a success")

    def require_set_up(self) -> None:
        self.require_admission()
        if not self.succeeded:
            cause = f"the set-up call {self.operation} was refused with {self.status}"
            raise self.blocked(
                f"{cause}; mend the service, or the call in fixtures.yaml", "a success"
            )
