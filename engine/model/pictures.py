"""The one gate that every picture passes: it comes out upright, and holds only its pixels."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.records import Record

if TYPE_CHECKING:
    from PIL.Image import Image

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG_TABLES = (0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD)
_PLAIN_JFIF = re.compile(rb"\xff\xe0\x00\x10JFIF\x00.{7}\x00\x00", re.DOTALL)
_SCAN_END = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


MOST_ZOOM = 4


class Allowance(NamedTuple):
    pixels: int
    size: int
    """In bytes."""


USUAL = Allowance(PIXELS, limits.PICTURE_BYTES)
FOR_MAPS = Allowance(limits.MAP_SIDE**2, limits.MAP_BYTES)
"""The most that a campaign stores."""


class Crop(NamedTuple):
    """The part of a picture to show in a window of any shape."""

    x: float = 0.5
    y: float = 0.35
    """The point to keep in the middle, as far as the edges allow. A face is usually above it."""
    zoom: float = 1

    @classmethod
    def of(cls, record: Record) -> "Crop":
        """Return a record's crop, or the usual one if it has none that can be read."""
        stored = str(record.values.get("picture_crop", ""))
        if not re.fullmatch(r"(\d(\.\d{1,3})? ){3}", f"{stored} "):
            return cls()
        return cls(*map(float, stored.split())).limited()

    def __str__(self) -> str:
        return "" if self == Crop() else " ".join(f"{round(each, 3):g}" for each in self.limited())

    def limited(self) -> "Crop":
        x, y = (max(0.0, min(1.0, each)) for each in self[:2])
        return Crop(x, y, max(1.0, min(MOST_ZOOM, self.zoom)))

    def part(self, width: float, height: float, aspect: float) -> tuple[float, float, float, float]:
        """Return the left, top, width and height of what fills a window, given its width over its
        height."""
        across = min(width, height * aspect) / self.zoom
        down = across / aspect
        left = max(0.0, min(width - across, self.x * width - across / 2))
        return left, max(0.0, min(height - down, self.y * height - down / 2)), across, down


def check(data: bytes, most: Allowance = USUAL) -> bytes:
    """Return a stored picture, or refuse one of the wrong format or size."""
    if not data.startswith((PNG, JPEG)):
        raise Refusal("A stored picture must be a PNG or a JPEG.")
    if len(data) > most.size:
        raise Refusal(f"A stored picture is at most {most.size >> 20} MiB.")
    check_size(*size_of(data), most)
    return data


def check_size(width: int, height: int, most: Allowance = USUAL) -> None:
    if width * height > most.pixels:
        raise Refusal(f"A picture has at most {most.pixels:,} pixels, not {width:,} × {height:,}.")


def cleaned(
    data: bytes, longest_side: int | None = None, name: str = "It", most: Allowance = USUAL
) -> bytes:
    """Return a picture file as an upright PNG or JPEG with no text, EXIF, XMP or profile in it.

    Such text may be a whole character card, secrets and all. A picture that has none, and needs no
    scaling down, comes back byte for byte.
    """
    fits = longest_side is None or max(size_of(data)) <= longest_side
    if fits and len(data) <= most.size and _is_bare(data):
        return check(data, most)
    from PIL import Image, ImageOps, UnidentifiedImageError

    if data.startswith((PNG, JPEG)):
        check_size(*size_of(data), most)
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, which is checked here
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            check_size(*image.size, most)
            lossless = image.format in ("PNG", *("BMP", "GIF") * (most is FOR_MAPS))
            lossless = lossless and longest_side is None
            if longest_side:
                image.draft(None, (longest_side, longest_side))
            image = _plain(ImageOps.exif_transpose(image))
    except UnidentifiedImageError:
        raise Refusal(f"{name} is not a PNG, JPEG, WebP, GIF or BMP picture.") from None
    except Image.DecompressionBombError:
        raise Refusal(f"A picture has at most {most.pixels:,} pixels.") from None
    except (OSError, ValueError, SyntaxError, struct.error) as error:
        raise Refusal(f"{name} cannot be read as a picture: {str(error).lower()}.") from None
    if longest_side:
        image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    while len(stored := encoded(image, lossless=lossless)) > most.size:
        if lossless and most is FOR_MAPS:  # a map keeps its pixels before its exact colours
            image, lossless = image.convert("RGB"), False
        else:
            image = image.reduce(2)
    return stored


def for_map(data: bytes, name: str = "It") -> bytes:
    """Return a picture file as a map stores it: cleaned, known to be whole, and not scaled down."""

    def check_sides(width: int, height: int) -> None:
        if max(width, height) > limits.MAP_SIDE:
            raise Refusal(
                f"{name} is {width:,} × {height:,} pixels, "
                f"and a map has at most {limits.MAP_SIDE:,} a side."
            )

    if data.startswith((PNG, JPEG)):
        check_sides(*size_of(data))
    check_sides(*decoded(stored := cleaned(data, None, name, FOR_MAPS), name).size)
    return stored


def decoded(data: bytes, name: str = "It") -> "Image":
    """Return a stored picture's pixels, on white where it is transparent."""
    from PIL import Image

    check(data, FOR_MAPS)
    try:
        image = _plain(Image.open(io.BytesIO(data), formats=_FORMATS[:2]))
    except (OSError, ValueError, SyntaxError, struct.error) as error:
        raise Refusal(f"{name} cannot be read as a picture: {str(error).lower()}.") from None
    if image.mode == "RGB":
        return image
    ground = Image.new("RGB", image.size, "white")
    ground.paste(image, mask=image)
    return ground


def _plain(image: "Image") -> "Image":
    """Return a new picture with the same pixels, in 8-bit colour, and nothing else."""
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        image = image.convert("I").point(lambda level: level / 256)
    plain = image.convert("RGBA" if image.has_transparency_data else "RGB")
    plain.info.clear()
    return plain


def encoded(image: "Image", *, lossless: bool) -> bytes:
    file = io.BytesIO()
    if lossless or image.mode == "RGBA":
        image.save(file, "PNG")
    else:
        image.save(file, "JPEG", quality=90)
    return file.getvalue()


def _is_bare(data: bytes) -> bool:
    """Return whether every byte of a file belongs to a part that is known to hold only pixels."""
    if data.startswith(PNG):
        with suppress(Refusal):
            kept = [chunk for chunk in chunks(data) if chunk[4:8] in _PNG_PIXELS]
            ends = bool(kept) and kept[-1][4:8] == b"IEND" and len(kept[-1]) == 12
            return ends and len(PNG) + sum(map(len, kept)) == len(data)
    if not data.startswith(JPEG):
        return False
    at = header.end() if (header := _PLAIN_JFIF.match(data, 2)) else 2
    while data[at : at + 1] == b"\xff" and at + 4 <= len(data):
        marker, at = data[at + 1], at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if marker == 0xDA and (end := _SCAN_END.search(data, at)):
            at = end.start()
        elif marker not in _JPEG_TABLES:
            return False
    return data[at:] == b"\xff\xd9"


def chunks(png: bytes) -> Iterator[bytes]:
    """Yield each chunk whole: its length, its name, its data and its checksum."""
    at = len(PNG)
    while at < len(png):
        end = at + 12 + int.from_bytes(png[at : at + 4])
        if end > len(png) or not png[at + 4 : at + 8].isalpha():
            raise Refusal("The picture is damaged or cut short.")
        yield png[at:end]
        at = len(png) if png[at + 4 : at + 8] == b"IEND" else end


def size_of(data: bytes) -> tuple[int, int]:
    """Return the width and height of a PNG or a JPEG, without decoding it."""
    if data.startswith(PNG):
        header = data[16:24] if data[12:16] == b"IHDR" else b""
        return int.from_bytes(header[:4]), int.from_bytes(header[4:])
    at = 2
    while at + 9 <= len(data) and data[at] == 0xFF:
        if data[at + 1] in _FRAMES:
            return int.from_bytes(data[at + 7 : at + 9]), int.from_bytes(data[at + 5 : at + 7])
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    return 0, 0
