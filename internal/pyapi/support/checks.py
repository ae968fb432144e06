"""The checks that a test can make once it has sent its request.

Those of a resource read it, or its list, with the call in fixtures.yaml.
"""

from . import compare, conformance, lists, stored
from .reporting import step
from .scenario import Scenario
from .values import Json


class Checks:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def _filled(self, value: Json) -> Json:
        return self._scenario.supply.fill(self._scenario.supply.named, value)

    # The response

    @step
    def assert_status(self, status: int, *others: int) -> None:
        """The status is one of these."""
        wanted = status, *others
        self._scenario.judge(
            self._scenario.last.status in wanted,
            " or ".join(map(str, wanted)),
            wants_success=status // 100 == 2,
        )

    @step
    def assert_success(self) -> None:
        self._scenario.judge(
            self._scenario.last.status // 100 == 2, "a success", wants_success=True
        )

    @step
    def assert_client_error(self) -> None:
        """A 401, 403 or 429 is none: it blocks the test."""
        last = self._scenario.last
        self._scenario.judge(
            last.status // 100 == 4 and not last.is_turned_away, "a client error"
        )

    @step
    def assert_no_server_error(self) -> None:
        last = self._scenario.last
        if last.status >= 500:
            raise last.unexpected("no server error")
        last.require_admission()

    @step
    def assert_no_conflict(self) -> None:
        if self._scenario.last.status == 409:
            raise self._scenario.last.unexpected("no conflict")

    @step
    def assert_data(self) -> None:
        """The GraphQL response has data and no errors."""
        last = self._scenario.last
        self._scenario.judge(
            last.succeeded and last.is_json, "data and no errors", wants_success=True
        )

    @step
    def assert_errors(self) -> None:
        """The GraphQL response has errors and no data."""
        last = self._scenario.last
        handled = last.status < 500 and not last.is_turned_away
        self._scenario.judge(
            handled and bool(last.errors) and last.json is None, "errors and no data"
        )

    @step
    def assert_errors_or_nothing(self) -> None:
        """The GraphQL response has errors, or finds nothing."""
        last = self._scenario.last
        handled = last.is_json and last.status < 500 and not last.is_turned_away
        self._scenario.judge(
            handled and (bool(last.errors) or not last.entity()[0]), "errors or nothing"
        )

    @step
    def assert_matches_description(self) -> None:
        """The status, the headers, the content type and the body are as declared."""
        conformance.check(self._scenario.last)

    @step
    def assert_echoes_request(self) -> None:
        """The response holds what was sent, as far as its schema lists it."""
        last = self._scenario.last
        compare.holds(
            last,
            last.sent_entity()[0],
            "does not answer with the %s that was sent",
            last,
        )

    @step
    def assert_field(self, field: str, value: Json) -> None:
        last = self._scenario.last
        compare.has(
            last,
            field,
            self._filled(value),
            "answers with another %s than it should",
            last,
        )

    @step
    def assert_shows(self, name: str) -> None:
        """The response has the fields of that resource."""
        last, instance = self._scenario.last, self._scenario.instance(name)
        compare.holds(
            last,
            instance.lasting_fields(),
            f"shows another %s than the {instance.kind} has",
            last,
        )

    @step
    def assert_location(self, name: str) -> None:
        """The Location header names the path that reads the resource."""
        stored.check_location(self._scenario, name)

    # What was stored

    @step
    def assert_stored(self, name: str) -> None:
        """Reading it gives what was sent, with the ID and the creation time that it had."""
        stored.check_stored(self._scenario, name)

    @step
    def assert_stored_if_accepted(self, name: str) -> None:
        if self._scenario.last.succeeded:
            stored.check_stored(self._scenario, name)

    @step
    def assert_stored_as_answered(self, name: str) -> None:
        """Reading it gives what the response showed."""
        last = self._scenario.last
        with stored.reading(self._scenario, name) as (_, read):
            compare.holds(
                read,
                last.entity()[0],
                "does not store the %s that it answers with",
                last,
            )

    @step
    def assert_stored_field(self, name: str, field: str, value: Json) -> None:
        with stored.reading(self._scenario, name) as (_, read):
            compare.has(
                read,
                field,
                self._filled(value),
                "leaves another %s than it should",
                self._scenario.last,
            )

    @step
    def assert_keeps_other_fields(self, name: str) -> None:
        """The fields that were not sent are as at its creation."""
        stored.check_keeps_others(self._scenario, name)

    @step
    def assert_lost_field(self, name: str, field: str) -> None:
        """The field no longer has its earlier value."""
        stored.check_lost(self._scenario, name, field)

    @step
    def assert_unchanged(self, name: str) -> None:
        stored.check_unchanged(self._scenario, name)

    @step
    def assert_refused_or_ignored(self, field: str) -> None:
        """The request failed, or the field has another value than was sent."""
        stored.check_ignored(self._scenario, field)

    @step
    def assert_gone(self, name: str) -> None:
        """Reading it gives 404 or 410."""
        stored.check_gone(self._scenario, name)

    @step
    def assert_listed(self, name: str) -> None:
        self._check_listed(name, wanted=True)

    @step
    def assert_not_listed(self, name: str) -> None:
        self._check_listed(name, wanted=False)

    def _check_listed(self, name: str, wanted: bool) -> None:
        instance = self._scenario.instance(name)
        first = stored.first_page(self._scenario, instance.resource, instance.scope())
        lists.check_presence(self._scenario, first, name, wanted)

    @step
    def assert_none_created(self, resource: str, field: str) -> None:
        """None is listed that has the value which was sent for the field."""
        stored.check_none_listed(self._scenario, resource, field)

    # The list in the response

    @step
    def assert_includes(self, name: str) -> None:
        """It is on this page or a later one."""
        lists.check_presence(self._scenario, self._scenario.last, name, wanted=True)

    @step
    def assert_omits(self, name: str) -> None:
        """It is on no page."""
        lists.check_presence(self._scenario, self._scenario.last, name, wanted=False)

    @step
    def assert_every_item(self, field: str, value: Json) -> None:
        lists.check_every(self._scenario.last, field, self._filled(value))

    @step
    def assert_page_size(self, count: int) -> None:
        lists.check_size(self._scenario.last, count)

    @step
    def assert_order(self, names: list[str]) -> None:
        """These stand in that order, whatever is between them."""
        lists.check_order(
            self._scenario.last, {name: self._scenario.instance(name) for name in names}
        )

    @step
    def assert_sorted(self, field: str, *, descending: bool = False) -> None:
        lists.check_sorted(self._scenario.last, field, descending)

    @step
    def assert_page_starts_at(self, count: int) -> None:
        """The page starts so many items into the list."""
        lists.steadily(self._scenario, lambda page: lists.check_start(page, count))

    @step
    def assert_each_once(self, resource: str) -> None:
        """The pages hold all that the test made, and no item twice."""
        lists.steadily(
            self._scenario,
            lambda page: lists.check_each_once(
                page, self._scenario.supply.made, resource
            ),
        )

    @step
    def assert_counts_pages(self, field: str) -> None:
        lists.steadily(self._scenario, lambda page: lists.check_page_count(page, field))

    @step
    def assert_counts_items(self, field: str) -> None:
        """The field, or "header:Name", counts the items of all pages."""
        lists.steadily(self._scenario, lambda page: lists.check_total(page, field))
