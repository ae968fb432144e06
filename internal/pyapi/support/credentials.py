"""Puts credentials on a message, spoilt if a test wants that."""

import base64
from dataclasses import dataclass, field, replace

from .description import Scheme
from .encoding import Message, escape, utf8
from .evidence import shell_word
from .request import Flaw
from .verdicts import Skip


@dataclass(frozen=True)
class Badge:
    """One credential of a request."""

    scheme: Scheme
    secret: str = field(repr=False)
    variable: str
    """Stands for the secret in a curl line."""
    spelling: str = "${%s}"
    """How a shell makes the secret from that variable, whose name replaces each %s."""
    mislabelled: bool = False

    @property
    def _word(self) -> str:
        if self.mislabelled:
            return "Unlisted"
        return "Basic" if self.scheme["kind"] == "basic" else "Bearer"

    def spoilt(self, flaw: Flaw) -> "Badge":
        kind, secret = self.scheme["kind"], self.secret
        user, colon, password = secret.partition(":")
        if flaw == "wrong" and kind == "basic" and colon:
            # With the right name, only the password is on trial.
            return replace(
                self, secret=f"{user}:wrong-secret", spelling="${%s%%:*}:wrong-secret"
            )
        if flaw == "wrong":
            wrong = "nobody:wrong-secret" if kind == "basic" else "wrong-secret"
            return replace(self, secret=wrong, spelling=wrong)
        if flaw == "empty":
            return replace(self, secret="", spelling="")
        if not secret:
            raise Skip("it starts from real credentials, and none were given")
        if flaw == "shortened":
            return replace(self, secret=secret[:-1], spelling="${%s%?}")
        if flaw == "lengthened":
            return replace(self, secret=secret + "x", spelling="${%s}x")
        if flaw == "recased":
            kept, rest = (user + colon, password) if colon else ("", secret)
            # A name, a UUID or a number in hex is the same in either case.
            if not rest.lower().strip("0123456789abcdef-") or rest.swapcase() == rest:
                raise Skip("the credentials have no letter whose case would matter")
            return replace(self, secret=kept + rest.swapcase(), spelling="${%s~~}")
        if flaw == "misnamed" and kind == "basic":
            return replace(self, secret="no-" + secret, spelling="no-${%s}")
        if flaw == "misnamed" or kind == "apiKey":
            raise Skip(f"credentials of this kind cannot be {flaw}")
        return replace(self, mislabelled=True)

    def wear(self, message: Message) -> None:
        kind, name = self.scheme["kind"], self.scheme.get("parameter", "")
        if kind == "basic":
            message.set_header(
                "Authorization",
                f"{self._word} {base64.b64encode(utf8(self.secret)).decode()}",
            )
        elif kind != "apiKey":
            message.set_header("Authorization", f"{self._word} {self.secret}")
        elif self.scheme.get("in") == "query":
            message.query = (
                f"{message.query}&{escape(name)}={escape(self.secret)}".removeprefix(
                    "&"
                )
            )
        elif self.scheme.get("in") == "cookie":
            cookies = f"{message.headers.get('Cookie', '')}; {name}={self.secret}"
            message.set_header("Cookie", cookies.removeprefix("; "))
        else:
            message.set_header(name, self.secret)

    def curl_arguments(self) -> str:
        """Gives the same credential to curl, from a variable."""
        kind, name = self.scheme["kind"], self.scheme.get("parameter", "")
        secret = self.spelling.replace("%s", self.variable)
        if kind == "basic" and not self.mislabelled:
            return f'-u "{secret}"'
        if kind == "basic":
            return f'-H "Authorization: {self._word} $(printf %s "{secret}" | base64)"'
        if kind != "apiKey":
            return f'-H "Authorization: {self._word} {secret}"'
        if option := {"query": "--url-query", "cookie": "-b"}.get(
            self.scheme.get("in", "")
        ):
            return f'{option} {shell_word(name + "=")}"{secret}"'
        return (
            f'-H {shell_word(name + ": ")}"{secret}"'
            if secret
            else f"-H {shell_word(name + ';')}"
        )
