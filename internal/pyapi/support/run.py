"""What all API tests of one pytest session share."""

from collections import Counter

from .client import Client
from .evidence import Secrets
from .settings import Settings
from .verdicts import some


class Run:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.client = Client(settings)
        self.secrets = Secrets(credential.secret for credential in settings.credentials)
        self.warnings: set[str] = set()
        self.undeclared: dict[int, set[str]] = {}
        """Has, by status, the operations that gave it without declaring it."""
        self._leftovers: Counter[str] = Counter()

    def leave(self, resource: str, reason: str) -> None:
        """Counts something that was created, and stays on the server."""
        self._leftovers[f'"{resource}", {reason}'] += 1

    def summary(self) -> list[str]:
        undeclared = [
            f"the description does not declare the status {status} of {some(sorted(operations), 5)}"
            for status, operations in self.undeclared.items()
        ]
        return [
            *(
                f"warning: {warning}"
                for warning in sorted([*self.warnings, *undeclared])
            ),
            *(
                f"left on the server: {count} of {kind}"
                for kind, count in sorted(self._leftovers.items())
            ),
        ]
