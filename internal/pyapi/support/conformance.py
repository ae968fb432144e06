"""Checks the status, the headers, the content type and the body against the description."""

import re

from . import names, shapes, values
from .description import Parameter, Response, Schema
from .exchange import Exchange
from .schemas import Flat, Schemas
from .validation import Validator, Violation
from .values import Json
from .verdicts import Failure


def check(answer: Exchange) -> None:
    operation = answer.operation
    if not operation.responses or (operation.is_graphql and not answer.succeeded):
        return
    declared = _declared(answer)
    if declared is None:
        describes_success = any(
            response["status"].startswith("2") for response in operation.responses
        )
        if answer.status // 100 != 4 and (
            answer.status // 100 != 2 or describes_success
        ):
            raise answer.failure(
                f"{operation} answered {answer.status}, which it does not declare",
                "a declared status",
            )
        answer.service.run.undeclared.setdefault(answer.status, set()).add(
            str(operation)
        )
        return
    validator = Validator(answer.schemas)
    for header in declared.get("headers", []):
        _check_header(answer, validator, header)
    _check_content(answer, validator, declared)
    answer.service.run.warnings |= {
        f"responses were not checked against {what}" for what in validator.unchecked
    }


def _declared(answer: Exchange) -> Response | None:
    responses = {
        response["status"].lower(): response for response in answer.operation.responses
    }
    wanted = str(answer.status), f"{answer.status // 100}xx", "default"
    return next((responses[status] for status in wanted if status in responses), None)


def _answers(answer: Exchange) -> str:
    return f"{answer.operation} answers {answer.status}"


def _check_header(answer: Exchange, validator: Validator, header: Parameter) -> None:
    name = header["name"]
    found = [
        value
        for own, value in answer.headers.multi_items()
        if own.lower() == name.lower()
    ]
    # HTTP itself demands a challenge with each 401.
    if not found and (
        header.get("required")
        or (answer.status, name.lower()) == (401, "www-authenticate")
    ):
        raise answer.failure(
            f"{_answers(answer)} without its {name} header", "the header"
        )
    flat = answer.schemas.flat(header.get("schema"))
    if not found or flat.kind in {"object", "array"} or name.lower() == "content-type":
        return
    for broken in validator.check_text(flat, found[0]):
        # HTTP lets a Location be relative, and has a date format of its own.
        if broken.rule != "format" or flat.format == "uuid":
            got = names.HIDDEN if name.lower() == "set-cookie" else found[0]
            raise answer.failure(
                f"{_answers(answer)} with a wrong {name} header", broken.wanted, got
            )


def _check_content(answer: Exchange, validator: Validator, declared: Response) -> None:
    bodies = declared.get("bodies", [])
    if not bodies or answer.operation.method == "HEAD" or answer.status in {204, 304}:
        return
    if not answer.reply.body and not any("schema" in body for body in bodies):
        return
    content_type = shapes.essence(answer.headers.get("Content-Type", ""))
    offered = [shapes.essence(body["mediaType"]) for body in bodies]
    for body, media_type in zip(bodies, offered, strict=True):
        pattern = ".*".join(map(re.escape, media_type.replace("*/*", "*").split("*")))
        if re.fullmatch(pattern, content_type) or answer.operation.is_graphql:
            if shapes.is_json(content_type) and "schema" in body:
                _check_json(answer, validator, body["schema"], content_type)
            return
    cause = f"{_answers(answer)} with a content type that it does not declare"
    raise answer.failure(
        cause, " or ".join(offered), f"{content_type or 'none'}, in {answer.shown()}"
    )


def _check_json(
    answer: Exchange, validator: Validator, schema: Schema, content_type: str
) -> None:
    if not answer.is_json:
        raise answer.failure(f"{_answers(answer)} with a body that is not JSON", "JSON")
    # RFC 9457 demands that both are the same.
    stated = values.get(answer.json, "status")
    if (
        content_type == "application/problem+json"
        and values.is_number(stated)
        and stated != answer.status
    ):
        raise answer.failure(
            f"{_answers(answer)} with a problem of another status",
            f'"status" to be {answer.status}',
        )
    flat = answer.schemas.flat(schema)
    if broken := validator.check(flat, answer.json):
        raise _breach(answer, flat, broken)
    if answer.succeeded and (
        leaked := _unlisted_password(answer.schemas, flat, answer.json)
    ):
        raise answer.failure(
            f"{answer.operation} shows {values.dump(leaked)}, which it does not declare",
            "no password, in any form",
        )


def _breach(answer: Exchange, flat: Flat, broken: list[Violation]) -> Failure:
    """Names the innermost named schema, so that its fault reads the same in all operations."""
    first, owner, start = broken[0], f"the {answer.status} of {answer.operation}", 0
    for depth in range(len(first.path)):
        if (within := answer.schemas.at(flat, *first.path[:depth])) and within.name:
            owner, start = f"the schema {within.name}", depth
    steps = ["*" if step.isdecimal() else step for step in first.path[start:]]
    subject = values.dump(values.join_path(steps)) if steps else "the body"
    found = values.get(
        names.masked(values.put({}, first.path, first.found)), *first.path
    )
    got = "nothing" if first.rule == "required" else values.dump(found)
    if len(broken) > 1:
        got += f" (and {len(broken) - 1} more)"
    cause = answer.service.run.secrets.redact(
        f"a response breaks {owner}: {subject} must be {first.wanted}"
    )
    return answer.failure(
        cause, f"{subject} to be {first.wanted}", f"{got}, in {answer.shown()}"
    )


def _unlisted_password(schemas: Schemas, flat: Flat, value: Json) -> str:
    """Finds a field that an open schema lets through, and no client should see."""
    for name, item in values.fields(value).items():
        own = schemas.at(flat, name)
        if (
            own is None
            and flat.properties
            and names.key(name) in names.PASSWORDS
            and values.text(item)
        ):
            return name
        if (
            own
            and not values.is_scalar(item)
            and (found := _unlisted_password(schemas, own, item))
        ):
            return found
    inner = (
        _unlisted_password(schemas, schemas.flat(flat.items), item)
        for item in values.items(value)
    )
    return next(filter(None, inner), "")
