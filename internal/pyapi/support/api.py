"""What a test calls to set up its request and to send it."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import get_args

import httpx

from .checks import Checks
from .reporting import step
from .request import Flaw, Request
from .values import Json
from .verdicts import Misuse, unknown


class _NoBody(Enum):
    """None is a body too: null."""

    NO_BODY = 0


class Api(Checks):
    """The `api` fixture: one test's request, and the resources that it needs.

    An input is a parameter or a field of the body: "limit", "address.city", "tags.0".
    "header:X-Tenant" names its place, and "the body" is all of that. A text may hold
    placeholders, such as "${book.id}", "${unique}" or "${letters(121)}".
    """

    @step
    def authorize(self, role: str = "") -> None:
        """Sends that role's credentials. The default role needs none to be given."""
        if role:
            self._scenario.service.require_role(role)
        self._scenario.authorized = True
        self._scenario.supply.role = role

    @step
    def ensure(self, resource: str) -> None:
        """Takes the pinned one or creates one, or else takes the first of a list."""
        self._scenario.supply.get(self._scenario.supply.named, resource)

    @step
    def create(
        self, resource: str, *, name: str = "", set: Mapping[str, Json] | None = None
    ) -> None:
        """Creates one, even if one is pinned, perhaps with some inputs changed."""
        self._scenario.supply.make(resource, name or resource, set or {})

    @step
    def create_many(
        self, count: int, resource: str, *, set: Mapping[str, Json] | None = None
    ) -> None:
        for number in range(1, count + 1):
            self._scenario.supply.make(resource, f"{resource} #{number}", set or {})

    @step
    def delete(self, name: str) -> None:
        """Deletes a resource that the run created."""
        self._scenario.delete(name)

    @step
    def request(
        self, operation: str, *, body: "Json | _NoBody" = _NoBody.NO_BODY
    ) -> None:
        """Starts the request. In GraphQL the body holds the variables."""
        inputs: Json = {} if isinstance(body, _NoBody) else {"body": body}
        self._scenario.pending = Request(
            self._scenario.service.description.operation(operation), inputs
        )

    @step
    def use_query(self, document: str) -> None:
        """Sets the GraphQL document."""
        self._scenario.pending = replace(self._scenario.pending, document=document)

    @step
    def use_content_type(self, media_type: str) -> None:
        """Chooses how the body is written."""
        self._scenario.pending = replace(
            self._scenario.pending, content_type=media_type
        )

    @step
    def set(self, name: str, value: Json) -> None:
        self._scenario.pending = self._scenario.pending.changed({name: value})

    @step
    def leave_out(self, name: str) -> None:
        self._scenario.pending = self._scenario.pending.without(name)

    @step
    def call_first(self, operation: str) -> None:
        """Calls another operation, with no body, on the request's path parameters."""
        self._scenario.call_first(operation)

    @step
    def send(
        self,
        *,
        set: Mapping[str, Json] | None = None,
        without: str | None = None,
        raw: str | None = None,
        labelled: str = "",
        credentials: Flaw | None = None,
        role: str | None = None,
    ) -> None:
        """Sends the request, with changes that hold for this once.

        `raw` replaces the body, which it can hold as "${body}". `labelled` changes only
        the Content-Type. `credentials` spoils them, and `role` sends another user's.
        """
        if credentials and credentials not in get_args(Flaw):
            raise Misuse(unknown("flaw", credentials, get_args(Flaw)))
        if role:
            self._scenario.service.require_role(role)

        def change(request: Request) -> Request:
            request = request.changed(set or {})
            return replace(
                request if without is None else request.without(without),
                raw=raw,
                label=labelled,
                flaw=credentials,
                role=request.role if role is None else role,
                authorized=request.authorized
                or credentials is not None
                or role is not None,
            )

        self._scenario.send(change)

    @step
    def send_again(self) -> None:
        """Sends the same request, with the same random values."""
        self._scenario.send_again()

    @step
    def response(self) -> httpx.Response:
        """Gives the answer to the latest `send`, for a check of your own.

        Its `request` has only the method and the URL, without secrets.
        """
        self._scenario.touched = True  # With its IDs, the test may do anything.
        last, run = self._scenario.last, self._scenario.service.run
        url = run.secrets.without_variables(run.settings.origin + last.message.target)
        request = httpx.Request(last.message.method, url)
        response = httpx.Response(last.status, content=last.reply.body, request=request)
        # Set afterwards, since the body is decoded already.
        response.headers = last.headers
        return response

    @step
    def fill(self, template: str) -> Json:
        """Gives the value of a placeholder, and gets the resource that it names."""
        self._scenario.touched = True
        return self._filled(template)
