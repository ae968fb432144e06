"""Checks what a request left on the server, by reading it back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from urllib.parse import unquote, urljoin

from . import compare, conformance, names, pages, values
from .exchange import Exchange
from .fixtures import Resource
from .instance import FIXED_FIELDS, Instance, Scope, location_path
from .scenario import Scenario
from .verdicts import Failure, Skip


def _try_reading(scenario: Scenario, instance: Instance) -> Exchange:
    if "read" not in instance.resource.calls:
        raise Skip(f'fixtures.yaml has no call to read a "{instance.kind}"')
    read = scenario.supply.call(instance, "read")
    read.require_admission()
    return read


def _afterwards(last: Exchange, read: Exchange, cause: str, expected: str) -> Failure:
    failure = read.failure(f"after {last.operation}, {cause}", expected)
    failure.repeat = f"{last.curl()}; {failure.repeat}"
    return failure


def _read(scenario: Scenario, instance: Instance) -> Exchange:
    """Reads an instance that must be there."""
    last, read = scenario.last, _try_reading(scenario, instance)
    if read.found_nothing:
        raise _afterwards(
            last, read, f"the {instance.kind} cannot be read", "a success"
        )
    read.require_success()
    return read


@contextmanager
def reading(scenario: Scenario, name: str) -> Iterator[tuple[Instance, Exchange]]:
    """Reads an instance for a check, and then holds the response to the description."""
    instance = scenario.instance(name)
    read = _read(scenario, instance)
    yield instance, read
    conformance.check(read)
    compare.withholds(read, instance, *read.entity())


def check_stored(scenario: Scenario, name: str) -> None:
    last = scenario.last
    sent, _ = last.sent_entity()
    with reading(scenario, name) as (instance, read):
        fixed = {
            field: value
            for field, value in instance.lasting_fields().items()
            if not values.has(sent, field)
            and (names.key(field) in FIXED_FIELDS or instance.resource.key == [field])
        }
        compare.holds(read, sent, "does not store %s as it was sent", last)
        compare.holds(read, fixed, "changes %s", last)


def check_keeps_others(scenario: Scenario, name: str) -> None:
    sent = values.fields(scenario.last.sent_entity()[0])
    with reading(scenario, name) as (instance, read):
        others = {
            field: value
            for field, value in instance.lasting_fields().items()
            if field not in sent
        }
        compare.holds(read, others, "changes %s, which was not sent", scenario.last)


def check_lost(scenario: Scenario, name: str, field: str) -> None:
    path = values.split_path(field)
    with reading(scenario, name) as (instance, read):
        before, now = (
            values.get(instance.record, *path),
            values.get(read.entity()[0], *path),
        )
        if before and values.equal(before, now):
            compare.report(
                read,
                compare.Difference(None, now, path),
                "keeps %s, which the replacement left out",
                scenario.last,
            )


def check_unchanged(scenario: Scenario, name: str) -> None:
    last = scenario.last
    with reading(scenario, name) as (instance, read):
        creates_one = (
            last.status == 201
            and scenario.service.fixtures.created_by(last.operation)
            is instance.resource
        )
        if (
            creates_one
            and instance.origin is not last
            and instance.is_item(last.entity()[0])
        ):
            raise last.failure(
                f"{last.operation} gives a new {instance.kind} the ID of another",
                "an ID of its own",
            )
        wanted = instance.lasting_fields()
        # What the creation's answer would have shown, and did not, must not come from this request.
        answered, flat = instance.origin.entity() if instance.origin else (None, None)
        now, _ = read.entity()
        for field, value in values.fields(last.sent_entity()[0]).items():
            was_absent = (
                len(values.fields(answered)) > 1
                and field not in wanted
                and not values.has(answered, field)
            )
            if (
                was_absent
                and last.schemas.at(flat, field)
                and values.equal(value, values.get(now, field))
            ):
                wanted[field] = None
        compare.holds(
            read,
            wanted,
            f"changes %s of a {instance.kind} that it should leave alone",
            last,
        )


def check_ignored(scenario: Scenario, field: str) -> None:
    last, path = scenario.last, values.split_path(field)
    if not last.succeeded:
        return
    created = scenario.service.fixtures.created_by(last.operation)
    instance = scenario.supply.named.get(created.name) if created else scenario.target()
    reads = (
        [_read(scenario, instance)]
        if instance and "read" in instance.resource.calls
        else []
    )
    sent = values.get(last.sent_entity()[0], *path)
    for shown in last, *reads:
        entity, flat = shown.entity()
        if values.has(entity, *path) and compare.same_scalar(
            shown.schemas.at(flat, *path), sent, values.get(entity, *path)
        ):
            cause = f"{last.operation} lets a request set {values.dump(field)}"
            raise last.failure(
                cause, "a refusal, or a value of the server's own", shown.shown()
            )


def check_gone(scenario: Scenario, name: str) -> None:
    last, instance = scenario.last, scenario.instance(name)
    read = _try_reading(scenario, instance)
    instance.deleted = read.found_nothing
    if not instance.deleted:
        raise _afterwards(
            last,
            read,
            f"reading the {instance.kind} answers {read.status}",
            "404 or 410",
        )
    conformance.check(read)


def check_location(scenario: Scenario, name: str) -> None:
    """Compares the header with the path that reads the thing. It does not follow it."""
    last, instance = scenario.last, scenario.instance(name)
    wanted, location = (
        unquote(_read(scenario, instance).message.path),
        location_path(last),
    )
    # A gateway may add or take away the base path.
    route = wanted.removeprefix(unquote(scenario.service.prefix).rstrip("/"))
    if not last.headers.get("Location") or not urljoin(
        unquote(last.message.path), location
    ).endswith(route):
        cause = (
            f"the Location of {last.operation} does not lead to the new {instance.kind}"
        )
        raise last.failure(
            cause, wanted, last.headers.get("Location") or "no such header"
        )


def first_page(scenario: Scenario, resource: Resource, scope: Scope) -> Exchange:
    if "list" not in resource.calls:
        raise Skip(f'fixtures.yaml has no call to list each "{resource.name}"')
    supply, schemas = scenario.supply, scenario.service.schemas
    listing = replace(resource.calls["list"], role=supply.role)
    page = supply.send(
        scope, listing, lambda request: pages.with_largest_page(schemas, request)
    )
    page.require_success()
    return page


def check_none_listed(scenario: Scenario, kind: str, field: str) -> None:
    last, supply, path = scenario.last, scenario.supply, values.split_path(field)
    resource, (sent, _) = supply.resource(kind), last.sent_entity()
    with suppress(pages.NoWayOn):
        for item in pages.walk(first_page(scenario, resource, supply.named)):
            if values.has(sent, *path) and values.equal(
                values.get(item, *path), values.get(sent, *path)
            ):
                # It holds a value that this test drew at random, so it is the test's to remove.
                stray = Instance(resource, item, owned=True)
                stray.adopt(supply.named, last.written)
                supply.made.append(stray)
                cause = f"{last.operation} creates the {kind} although it answers {last.status}"
                raise last.failure(
                    cause, f"no new {kind}", values.dump(names.masked(item))
                )
