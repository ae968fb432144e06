"""Removes what tests created."""

from contextlib import suppress

from .instance import Instance
from .service import Service
from .supply import Supply
from .verdicts import Abort, Failure, Misuse, Skip

_NOT_SENT = (Abort, Failure, Misuse, Skip)


def clean_up(service: Service, instances: list[Instance]) -> None:
    """Deletes instances, the latest first, and counts those that stay."""
    reasons = [
        (instance, _remove(service, instance))
        for instance in reversed(instances)
        if not instance.deleted
    ]
    for instance, reason in reasons:
        if not instance.is_gone:
            service.run.leave(instance.kind, reason)


def _remove(service: Service, instance: Instance) -> str:
    """Gives the reason for which the instance may have stayed."""
    supply, calls = Supply(service), instance.resource.calls
    if "delete" not in calls:
        if "cancel" in calls:
            # It may be past cancelling, and stays either way.
            with suppress(*_NOT_SENT):
                supply.call(instance, "cancel")
        return "which no operation deletes"
    try:
        answer = supply.call(instance, "delete")
    except _NOT_SENT:
        return f"for which {calls['delete'].operation} could not be sent"
    instance.deleted = answer.succeeded or answer.status in {404, 410}
    return f"for which {answer.operation} answered {answer.status}"
