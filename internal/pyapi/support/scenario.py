"""The state of one running test: its request, and the latest answer to it."""

from collections.abc import Set as AbstractSet
from dataclasses import replace

from . import placeholders, values
from .exchange import Exchange
from .instance import Instance
from .request import Request
from .service import DESTRUCTIVE, Service
from .supply import Change, Supply
from .verdicts import Misuse, Skip


class Scenario:
    def __init__(self, service: Service, marks: AbstractSet[str]) -> None:
        self.service = service
        self.marks = marks
        self.supply = Supply(service, expects_refusal="negative" in marks)
        self.authorized = False
        self.touched = False
        """Something may have changed an instance."""
        self._pending: Request | None = None
        self._last: Exchange | None = None
        self._probed = False

    @property
    def pending(self) -> Request:
        if self._pending is None:
            raise Misuse(
                'there is no request yet; call api.request("GET /books") or the like first'
            )
        return replace(self._pending, authorized=self.authorized, role=self.supply.role)

    @pending.setter
    def pending(self, request: Request) -> None:
        self._pending = request

    @property
    def last(self) -> Exchange:
        if self._last is None:
            raise Misuse("no request has been sent; call api.send() first")
        return self._last

    def instance(self, name: str) -> Instance:
        instance = self.supply.named.get(name)
        if instance is None:
            raise Misuse(f'the test has made no "{name}"')
        return instance

    def delete(self, name: str) -> None:
        instance = self.instance(name)
        if "delete" not in instance.resource.calls:
            raise Skip(
                f'it needs a deleted "{instance.kind}", and fixtures.yaml has no call to delete one'
            )
        if not instance.owned:
            raise Skip(DESTRUCTIVE)
        answer = self.supply.call(instance, "delete")
        if answer.is_declared_conflict:
            raise answer.conflict(f'deleting a new "{instance.kind}"')
        answer.require_set_up()
        instance.deleted = True

    def call_first(self, name: str) -> None:
        pending = self.pending
        first = Request(self.service.description.operation(name), role=pending.role)
        for theirs, ours in zip(
            first.operation.path_parameters,
            pending.operation.path_parameters,
            strict=False,
        ):
            first = first.put(
                ["path", theirs], values.get(pending.inputs, "path", ours)
            )
        self.touched = True
        answer = self.supply.send(self.supply.named, first)
        if answer.is_declared_conflict:
            raise answer.conflict("a valid request")
        answer.require_set_up()

    def send(self, change: Change) -> None:
        pending = self.pending
        if "destructive" in self.marks and not self.service.may_destroy(
            pending.operation
        ):
            raise Skip(DESTRUCTIVE)
        answer = self.supply.send(self.supply.named, pending, change)
        self._probed = (
            not values.equal(answer.written.inputs, pending.inputs)
            or answer.request.raw is not None
        )
        self._received(answer)

    def send_again(self) -> None:
        self._received(self.service.exchange(self.last.request, self.last.written))

    def confirm_refusal(self) -> None:
        """Makes sure, once for each operation, that the request without its change is accepted.

        The smoke test shows that too, but it may not have been selected.
        """
        probe = self._last
        if (
            probe is None
            or not self._probed
            or not (probe.status in {400, 422} or probe.errors)
        ):
            return
        operation = str(probe.operation)
        if operation in self.service.accepting or operation in self.service.refusals:
            return
        answer = self.supply.send(self.supply.named, self.pending)
        if not answer.succeeded and answer.outcome == probe.outcome:
            self.service.refusals[operation] = answer
        self._received(answer)

    def judge(self, met: bool, expected: str, wants_success: bool = False) -> None:
        """Words the verdict on the test's own request."""
        answer, is_smoke = self.last, "smoke" in self.marks
        if met:
            return
        if not answer.request.flaw or answer.status == 429:
            answer.require_admission()
        is_action = (
            answer.operation.method == "POST"
            and not self.service.fixtures.created_by(answer.operation)
        )
        if (
            wants_success
            and answer.is_declared_conflict
            and (is_action or not is_smoke)
        ):
            raise answer.conflict("a valid request")
        if is_smoke and not answer.succeeded:
            self.service.refusals[str(answer.operation)] = answer
        raise answer.unexpected(expected)

    def target(self) -> Instance | None:
        """Gives the instance that the latest request is about."""
        written = self.last.written
        names = (
            placeholders.resources(written.inputs)[:1]
            if written.operation.is_graphql
            else written.path_resources()
        )
        return self.supply.named.get(names[-1]) if names else None

    def is_untouched(self) -> bool:
        """What the test set up is as good as new."""
        supply = self.supply
        return not self.touched and all(
            supply.named.get(i.kind) is i and i.plain and not i.deleted
            for i in supply.made
        )

    def _received(self, answer: Exchange) -> None:
        """Notes what the test's own request created, changed or deleted."""
        self._last, operation = answer, answer.operation
        self.touched |= answer.message.writes and (
            answer.succeeded or answer.status >= 500
        )
        if not answer.succeeded:
            refused = self.service.refusals.get(str(operation))
            if (
                refused
                and refused.outcome == answer.outcome
                and not answer.request.flaw
                and "smoke" not in self.marks
            ):
                cause = (
                    f"the valid request to {operation} was refused with {answer.status}"
                )
                raise refused.blocked(
                    f"{cause}, so no other answer of that kind proves anything",
                    "a success",
                )
            return
        self.service.accepting.add(str(operation))
        if resource := self.service.fixtures.created_by(operation):
            self.supply.named[resource.name] = self.supply.register(
                self.supply.named, resource, answer
            )
        elif (target := self.target()) and target.owned:
            _follow(target, answer)


def _follow(target: Instance, answer: Exchange) -> None:
    removal, key = target.resource.calls.get("delete"), target.resource.key
    if removal and removal.operation is answer.operation:
        target.deleted = True
    # A request may rename a thing, and clean-up must then use the new name.
    (sent, flat), (answered, _) = answer.sent_entity(), answer.entity()
    own, name = answer.schemas.at(flat, *key), values.get(sent, *key)
    if (
        key
        and own
        and not own.read_only
        and name is not None
        and values.equal(name, values.get(answered, *key))
    ):
        target.record = values.put(target.record, key, name)
