"""Writes multipart bodies, and the files in them."""

import base64
import secrets

from . import shapes, values
from .description import Body
from .schemas import Flat, Schemas
from .values import Json

# Servers look into images, so these are real ones: 16 by 16 black pixels.
_JPEG = base64.b64decode(
    "/9j/2wCEAAgGBgcGBQgHBwcJCQgKDBQNDAsLDBkSEw8UHRofHh0aHBwgJC4nICIsIxwcKDcpLDAxNDQ0"
    "Hyc5PTgyPC4zNDIBCQkJDAsMGA0NGDIhHCEyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIy"
    "MjIyMjIyMjIyMjIyMjIyMv/AAAsIABAAEAEBEQD/xADSAAABBQEBAQEBAQAAAAAAAAAAAQIDBAUGBwgJ"
    "CgsQAAIBAwMCBAMFBQQEAAABfQECAwAEEQUSITFBBhNRYQcicRQygZGhCCNCscEVUtHwJDNicoIJChYX"
    "GBkaJSYnKCkqNDU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6g4SFhoeIiYqSk5SV"
    "lpeYmZqio6Slpqeoqaqys7S1tre4ubrCw8TFxsfIycrS09TV1tfY2drh4uPk5ebn6Onq8fLz9PX29/j5"
    "+v/aAAgBAQAAPwD5/ooor//Z"
)
_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAAAAAA6mKC9AAAAEklEQVR4nGJiQAMjXAAQAAD//xMgACEq"
    "nNkBAAAAAElFTkSuQmCC"
)


def is_file(flat: Flat | None) -> bool:
    return flat is not None and flat.format == "binary"


def multipart(schemas: Schemas, body: Body, value: Json) -> tuple[bytes, str]:
    """Gives the content and its type."""
    boundary = secrets.token_hex(16)
    types = {
        encoding["name"]: encoding.get("contentType", "")
        for encoding in body.get("encodings", [])
    }
    content = b""
    for name, whole in values.fields(value).items():
        parts, flat, allowed = (
            [whole],
            schemas.at(schemas.flat(body.get("schema")), name),
            types.get(name, ""),
        )
        if isinstance(whole, list) and not shapes.is_json(allowed):
            parts, flat = whole, schemas.at(flat, "0")
        escaped = name.replace('"', "%22").replace("\r", "%0D").replace("\n", "%0A")
        for part in parts:
            head = f'--{boundary}\r\nContent-Disposition: form-data; name="{escaped}"'
            data = values.plain(part).encode(errors="replace")
            if is_file(flat):
                extension, media_type, data = _sample_file(allowed, data)
                head += f'; filename="sample.{extension}"\r\nContent-Type: {media_type}'
            elif not values.is_scalar(part):
                head += "\r\nContent-Type: application/json"
            content += head.encode() + b"\r\n\r\n" + data + b"\r\n"
    return (
        content + f"--{boundary}--\r\n".encode(),
        f"multipart/form-data; boundary={boundary}",
    )


def _sample_file(allowed: str, data: bytes) -> tuple[str, str, bytes]:
    """Makes a file of the first type that the description allows."""
    first = shapes.essence(allowed.partition(",")[0])
    if first == "image/jpeg":
        return "jpg", first, _JPEG
    if first.startswith("image/"):
        return "png", "image/png", _PNG
    if first == "application/pdf":
        return "pdf", first, b"%PDF-1.4\n% " + data + b"\n%%EOF\n"
    if first == "text/csv":
        return "csv", first, data
    return "txt", first if first and "*" not in first else "text/plain", data
