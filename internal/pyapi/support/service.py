"""One description, and what the run has learnt of its server."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from . import names, values
from .client import NoAnswer
from .credentials import Badge
from .description import Description, Operation, Scheme
from .encoding import Message, encode, join_path
from .exchange import Exchange
from .fixtures import Fixtures, Login
from .placeholders import Filler
from .request import Request
from .run import Run
from .schemas import Schemas
from .values import Json
from .verdicts import Abort, Blocked, Failure, Skip

if TYPE_CHECKING:
    from .instance import Instance

READ_ONLY = "it writes to a server that is not on loopback; allow that with QAGEN_ALLOW_WRITES=1"
DESTRUCTIVE = "it may change what the run did not create; name its operation in QAGEN_ALLOW_DESTRUCTIVE"


class Service:
    def __init__(self, run: Run, folder: Path, fixtures_copy: Path) -> None:
        self.run = run
        self.description = Description(folder / "api.json")
        self.schemas = Schemas(self.description.schemas)
        self.fixtures = Fixtures(
            folder / "fixtures.yaml", fixtures_copy, self.description
        )
        self.shared: dict[tuple[str, str], Instance] = {}
        """Has, by role and resource, the one that serves the whole run."""
        self.lasting: list[Instance] = []
        """Are removed at the end of the run."""
        self.accepting: set[str] = set()
        """The operations that have accepted a request."""
        self.refusals: dict[str, Exchange] = {}
        """Has, by operation or set-up call, the answer to a valid request that was refused."""
        self._tokens: dict[str, str | Blocked] = {}

    @cached_property
    def prefix(self) -> str:
        """Stands before each path. A URL without a path may or may not need the description's."""
        operations = self.description.operations
        reads = [
            o.path
            for o in operations
            if o.method == "GET" and o.is_safe and "{" not in o.path
            # Of routes from source, none is known to only read.
            if not self.description.from_source
        ]
        method, route = (
            ("GET", quote(min(reads, key=len).partition("#")[0], safe="/?=&:"))
            if reads
            else ("OPTIONS", "/")
        )
        described = quote(self.description.base_path, safe="%/$&+,:;=@")
        if any(operation.is_graphql for operation in operations):
            method, route, described = "GET", "", "/graphql"
        given = self.run.settings.base_path
        prefixes = [given] if given.strip("/") or not described else [described, ""]
        found = (
            p
            for p in prefixes
            if self.run.client.knock(method, join_path(p, route)) != 404
        )
        return next(found, prefixes[0])

    def require_server(self) -> None:
        """Waits for a server that is not there only once in a run."""
        if self.run.client.outage:
            raise Abort(self.run.client.outage)
        _ = self.prefix  # Finding it takes a first request.

    def may_destroy(self, operation: Operation | None) -> bool:
        allowed = self.run.settings.allow_destructive
        return operation is not None and any(
            self.description.by_name.get(name) is operation for name in allowed
        )

    def require_role(self, role: str) -> None:
        if role in self.fixtures.logins or any(
            c.role == role for c in self.run.settings.credentials
        ):
            return
        if role == "other":
            raise Skip("it needs a second identity; set QAGEN_OTHER_TOKEN")
        raise Skip(f'it needs credentials for the role "{role}"')

    def curl(self, message: Message, badges: list[Badge]) -> str:
        return self.run.secrets.curl(
            self.run.settings.origin,
            message,
            [badge.curl_arguments() for badge in badges],
        )

    def exchange(self, request: Request, written: Request | None = None) -> Exchange:
        """Sends a request whose placeholders are filled in. All of them pass here."""
        prefix, redact = self.prefix, self.run.secrets.redact
        try:
            message = encode(self.schemas, prefix, request)
            if message.writes and not request.login and not self.run.settings.may_write:
                raise Skip(READ_ONLY)
            badges, worn = (
                self._badges(request),
                replace(message, headers=dict(message.headers)),
            )
            for badge in badges:
                badge.wear(worn)
        except ValueError as error:
            raise Blocked(redact(str(error))) from None
        try:
            reply = self.run.client.send(worn)
        except NoAnswer as error:
            if request.login:
                raise Blocked(
                    f"the login call {request.operation} gave no answer: {redact(str(error))}"
                ) from None
            if created := self.fixtures.created_by(request.operation):
                self.run.leave(
                    created.name, f"perhaps, since {request.operation} gave no answer"
                )
            cause = f"{request.operation} gave no complete answer"
            raise Failure(
                cause, "a response", redact(str(error)), self.curl(message, badges)
            ) from None
        return Exchange(self, request, written or request, message, badges, reply)

    def _badges(self, request: Request) -> list[Badge]:
        """Chooses the first way to authorise a request for which the role has all secrets."""
        schemes = {scheme["name"]: scheme for scheme in self.description.schemes}
        # Where the description says nothing of credentials, any that are given are meant.
        ways = [way for way in request.operation.security if way] if schemes else [[""]]
        if (
            (schemes and not request.authorized)
            or request.login
            or request.flaw == "no"
        ):
            return []
        chosen: list[Badge] = []
        for way in ways:
            badges = [
                self._badge(
                    request.role, schemes.get(name, Scheme(name="", kind="bearer"))
                )
                for name in way
            ]
            if all(badge.secret for badge in badges):
                chosen = badges
                break
            if request.flaw and not chosen:
                chosen = badges
        return (
            [chosen[0].spoilt(request.flaw), *chosen[1:]]
            if chosen and request.flaw
            else chosen
        )

    def _badge(self, role: str, scheme: Scheme) -> Badge:
        secret, is_basic = "", scheme["kind"] == "basic"
        for given in self.run.settings.credentials:
            if given.role == role and given.scheme and given.scheme == scheme["name"]:
                return Badge(
                    scheme, given.secret, _variable("secret", role, given.scheme)
                )
            # A token is no pair of name and password, where the operation takes either.
            fits = (
                not is_basic
                or ":" in given.secret
                or len(self.description.schemes) == 1
            )
            if given.role == role and not given.scheme and fits:
                secret = given.secret
        if not secret and not is_basic and role in self.fixtures.logins:
            secret = self._token(role)
        return Badge(scheme, secret, _variable("qagen", role, "token"))

    def _token(self, role: str) -> str:
        """Logs in once, whatever comes of it."""
        if role not in self._tokens:
            try:
                self._tokens[role] = self._log_in(self.fixtures.logins[role])
            except Blocked as refusal:
                self._tokens[role] = refusal
        token = self._tokens[role]
        if isinstance(token, Blocked):
            raise Blocked(token.cause)
        return token

    def _log_in(self, login: Login) -> str:
        def lookup(source: str, path: list[str]) -> Json:
            name = values.join_path(path)
            if source != "env":
                raise Blocked(
                    f"the login call needs ${{{source}.{name}}}, and only a variable can fill it, as ${{env.NAME}}"
                )
            return self.variable(name)

        inputs = Filler().fill(login.request.inputs, lookup)
        answer = self.exchange(replace(login.request, inputs=inputs, login=True))
        token = _token_in(answer, login.token)
        if not answer.succeeded or not token:
            # The request and the response are not shown: either may hold the password.
            raise Blocked(
                f'the login call {answer.operation} answered {answer.status} and gave no token; check "login" in fixtures.yaml'
            )
        self.run.secrets.add(token)
        return token

    def variable(self, name: str) -> str:
        """Reads "${env.NAME}" for the fixtures, and keeps it out of all reports."""
        if name not in os.environ:
            raise Blocked(
                f"fixtures.yaml needs ${{env.{name}}}, and that variable is not set"
            )
        self.run.secrets.add(os.environ[name])
        return os.environ[name]


def _variable(*parts: str) -> str:
    return re.sub(r"[^A-Z0-9]", "_", "_".join(names.words(" ".join(parts))).upper())


def _token_in(answer: Exchange, place: str) -> str:
    if place.startswith("header:"):
        return str(answer.headers.get(place.removeprefix("header:"), "")).removeprefix(
            "Bearer "
        )
    for cookie in answer.headers.get_list("Set-Cookie"):
        name, _, value = cookie.partition(";")[0].partition("=")
        if place == f"cookie:{name.strip()}":
            return value.strip(' "')
    places = (
        [place] if place else ["access_token", "accessToken", "token", "data.token"]
    )
    found = (
        values.text(values.get(answer.json, *values.split_path(own))) for own in places
    )
    return next(filter(None, found), "")
