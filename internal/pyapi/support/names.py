"""What the names of fields mean, by convention."""

import re

from .values import Json, fields, items

HIDDEN = "(hidden)"


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PASSWORDS = vocabulary(
    "password passwd passwordhash hashedpassword passworddigest encryptedpassword"
)
_SECRET_WORDS = vocabulary(
    "password passwd passphrase pass pwd secret token pin cvv cvc credential credentials apikey"
)
_SECRET_KEYS = vocabulary("api private access secret signing license session")


def words(name: str) -> list[str]:
    """Splits a name in any style: "authorID" and "author_id" both give author, id."""
    found: list[str] = []
    for run in re.findall(r"[^\W_]+", name):
        starts = [i for i in range(len(run)) if i == 0 or _starts_word(run, i)]
        ends = [*starts[1:], len(run)]
        found += [
            run[start:end].lower() for start, end in zip(starts, ends, strict=True)
        ]
    return found


def _starts_word(run: str, i: int) -> bool:
    following, after = run[i + 1 : i + 2], run[i + 2 : i + 3]
    ends_acronym = following.islower() and (following != "s" or after.islower())
    return run[i].isupper() and (not run[i - 1].isupper() or ends_acronym)


def key(name: str) -> str:
    """Is the same for all styles of one name."""
    return re.sub(r"[\W_]+", "", name).lower()


def is_secret(name: str) -> bool:
    """Tells whether a report must not show a field, and a server need not give it back."""
    *before, last = words(name) or [""]
    return last in _SECRET_WORDS or (
        last == "key" and not _SECRET_KEYS.isdisjoint(before)
    )


def masked(value: Json) -> Json:
    """Hides the fields that look like secrets."""
    if isinstance(value, list):
        return [masked(item) for item in items(value)]
    if not isinstance(value, dict):
        return value
    return {
        name: HIDDEN
        if isinstance(item, str) and (is_secret(name) or key(name) in PASSWORDS)
        else masked(item)
        for name, item in fields(value).items()
    }
