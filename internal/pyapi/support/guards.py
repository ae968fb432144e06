"""Keeps each write on what the run created."""

import re

from . import placeholders, shapes, values
from .instance import Scope
from .request import Request
from .service import DESTRUCTIVE, Service
from .verdicts import Skip

_VARIABLE = re.compile(r"\$\{env\.(\w+)\}")


def overridden(service: Service, request: Request) -> Request:
    """Applies the "operations" of the fixtures.

    They leave the resources in a path alone, so that no write, and no clean-up, is turned
    on something else.
    """

    def with_variables(text: str) -> str:
        return _VARIABLE.sub(
            lambda found: placeholders.escape(service.variable(found[1])), text
        )

    schemas = service.schemas
    for operations, override in service.fixtures.overrides_of(request.operation):
        body = schemas.flat(
            shapes.body_of(schemas, request.operation, request.content_type).get(
                "schema"
            )
        )
        for name, value in override.changes.items():
            address = request.address(name)
            applies = (
                operations != "*"
                or address[0] != "body"
                or schemas.at(body, *address[1:])
            )
            names_resource = address[0] == "path" and placeholders.resources(
                values.get(request.inputs, *address)
            )
            if applies and not names_resource and address not in request.left_out:
                request = request.put(
                    address, values.map_strings(value, with_variables)
                )
        for name in override.without:
            request = request.drop(request.address(name))
    return request


def protect_others(service: Service, scope: Scope, request: Request) -> None:
    """Skips a write to what is pinned or listed, whatever the marks of the test say."""
    operation = request.operation
    if (
        operation.is_safe
        or service.may_destroy(operation)
        or not service.run.settings.may_write
    ):
        return
    if (created := service.fixtures.created_by(operation)) and created.key:
        return
    targets = (
        placeholders.resources(request.inputs)
        if operation.is_graphql
        else request.path_resources()[-1:]
    )
    if targets and not any(
        target and target.owned for target in map(scope.get, targets)
    ):
        raise Skip(DESTRUCTIVE)
