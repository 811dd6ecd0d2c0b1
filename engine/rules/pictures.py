"""Which pictures a campaign stores."""

from tablekeeper.engine import limits
from tablekeeper.engine.errors import Refusal


def check(data: bytes) -> bytes:
    if not data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")):
        raise Refusal("A stored picture must be a PNG or a JPEG.")
    if len(data) > limits.PICTURE_BYTES:
        raise Refusal(f"A stored picture is at most {limits.PICTURE_BYTES >> 20} MiB.")
    return data
