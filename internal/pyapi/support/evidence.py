"""What a failure shows: excerpts and curl lines, with no secret in them."""

import base64
import re
import shlex
from collections.abc import Iterable

from .encoding import Message, escape, utf8
from .names import HIDDEN
from .values import dump

_LONGEST_EXCERPT = 400


class Secrets:
    """Knows each form in which a secret may have been sent, and so may come back."""

    def __init__(self, credentials: Iterable[str]) -> None:
        self._known: set[str] = set()
        self._variables: set[str] = set()
        for secret in credentials:
            user, _, password = secret.partition(":")
            self._known |= {secret, password}
            if password:
                self._known |= {f"no-{secret}", f"{user}:{password.swapcase()}"}

    def add(self, secret: str) -> None:
        """Hides what a login or "${env.NAME}" gave."""
        self._known.add(secret)
        self._variables.add(secret)

    def redact(self, text: str) -> str:
        """Takes the secrets out of a server's text."""
        sent: set[str] = set()
        for secret in filter(None, self._known):
            sent |= {secret, secret + "x", secret.swapcase()}
            if len(secret) > 4:  # Any less would match all over an ordinary text.
                sent.add(secret[:-1])
        encoded = {base64.b64encode(utf8(form)).decode().rstrip("=") for form in sent}
        return _hide(text, _spellings(sent) | encoded)

    def without_variables(self, text: str) -> str:
        """Takes out what the fixtures put into a request."""
        return _hide(
            text, {form for form in _spellings(self._variables) if len(form) > 3}
        )

    def excerpt(self, text: str) -> str:
        """Gives the start of a server's text, on one line."""
        line = re.sub(
            r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", self.redact(text)
        ).strip()
        if len(line) <= _LONGEST_EXCERPT:
            return line
        return f"{line[:_LONGEST_EXCERPT]}… ({len(line) - _LONGEST_EXCERPT} more characters)"

    def curl(self, origin: str, message: Message, credentials: list[str]) -> str:
        """Gives a command that sends the same request."""
        words = ["curl", "-I" if message.method == "HEAD" else "-i"]
        if message.method not in {"GET", "HEAD"} or message.body is not None:
            words += ["-X", shell_word(message.method)]
        words += [
            shell_word(self.without_variables(origin + message.target)),
            *credentials,
        ]
        for name, value in sorted(message.headers.items()):
            if name != "User-Agent":
                words += ["-H", shell_word(f"{name}: {self.without_variables(value)}")]
        if message.body is None:
            return " ".join(words)
        body = self.without_variables(message.body.decode(errors="surrogateescape"))
        if "\x00" not in body:
            return " ".join([*words, "--data-raw", shell_word(body)])
        # No argument can hold that byte.
        template = (
            body.replace("%", "%%").replace("\\", "\\\\").replace("\x00", "\\000")
        )
        return " ".join(
            ["printf", "--", shell_word(template), "|", *words, "--data-binary", "@-"]
        )


def _spellings(secrets: set[str]) -> set[str]:
    return {
        form
        for secret in secrets
        for form in (secret, escape(secret), dump(secret)[1:-1])
    }


def _hide(text: str, forms: set[str]) -> str:
    longest_first = sorted(forms, key=len, reverse=True)
    return (
        re.sub("|".join(map(re.escape, longest_first)), HIDDEN, text) if forms else text
    )


def shell_word(text: str) -> str:
    """Makes one word of a text, on one line."""
    if text.isprintable():
        return shlex.quote(text)
    content = re.sub(r"[\ud800-\udc7f\udd00-\udfff]", "?", text).encode(
        errors="surrogateescape"
    )
    return (
        "$'"
        + re.sub(
            rb"[^ -~]|['\\]", lambda found: b"\\x%02x" % found[0][0], content
        ).decode()
        + "'"
    )
