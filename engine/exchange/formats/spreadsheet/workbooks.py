"""Reads the sheets of an xlsx, xls or ods file."""

import io
import re
import struct
import zipfile
import zlib
from datetime import date, datetime, time
from xml.parsers import expat

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.exchange.common import limits
from tablekeeper.engine.exchange.common.bundle import UnknownFormat
from tablekeeper.engine.exchange.formats.spreadsheet import grids
from tablekeeper.engine.exchange.formats.spreadsheet.grids import Grid, Row

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "The spreadsheet is damaged"
_LOCKED = "The spreadsheet has a password. Save a copy without one."
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
"""In an xls, the record that gives the first and last row and column of a sheet."""
_MANIFEST = "META-INF/manifest.xml"
_FAULTS = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, RuntimeError, OSError)


def read(data: bytes, warnings: list[str]) -> list[Grid]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(OLD_OFFICE):
        _check_xls(data)
    else:
        _check(data, warnings)
    found, size = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                warnings.append(f"The hidden sheet {quoted(sheet.name)} is left out.")
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                down, across = cells.end or (0, 0)
                _check_size(size := size + (down + 1) * (across + 1))
                values = cells.to_python(skip_empty_area=False)
                rows = (Row(line, list(map(_text, row))) for line, row in enumerate(values, 1))
                found.append(Grid(sheet.name, [row for row in rows if row.filled]))
    except (KeyboardInterrupt, SystemExit, Refusal):
        raise
    except PasswordError:
        raise Refusal(_LOCKED) from None
    except BaseException as error:  # a panic in the library is not an Exception
        raise Refusal(f"{_DAMAGED}: {quoted(error)}.") from None
    return [grids.checked(grid) for grid in found if grid.rows]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value).replace("\r\n", "\n")


def _check_xls(data: bytes) -> None:
    """Refuse an old Office file that is locked, no spreadsheet, or too large by its own account."""

    def has(stream: str) -> bool:
        return any(f"{name}\0".encode("utf-16-le") in data for name in (stream, stream.upper()))

    if has("EncryptedPackage"):
        raise Refusal("The file has a password. Save a copy without one.")
    if has("WordDocument") or has("PowerPoint Document"):
        raise UnknownFormat("This is a Word or PowerPoint file. Copy its text and paste that.")
    extents = (struct.unpack("<IIHH", match[1]) for match in _DIMENSIONS.finditer(data))
    _check_size(
        sum(
            bottom * right
            for top, bottom, left, right in extents
            if top < bottom <= 2**16 and left < right <= 2**8
        )
    )


def _check_size(cells: int) -> None:
    if cells > limits.CELLS:
        raise Refusal(
            f"Its sheets reach over {cells:,} cells, and a spreadsheet has at most "
            f"{limits.CELLS:,}."
        )


def _check(data: bytes, warnings: list[str]) -> None:
    """Refuse a workbook that is damaged, locked or too large.

    The library lays out every cell up to the last, so a small file could ask for all memory.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            names = {member.filename for member in members}
            is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(80)
            if not is_ods and "xl/workbook.xml" not in names:
                raise UnknownFormat(
                    "This is a zip file, and no xlsx or ods spreadsheet. Unpack it first."
                )
            if sum(member.file_size for member in members) > limits.UNZIPPED_BYTES:
                raise Refusal(f"It unpacks to more than {limits.UNZIPPED_BYTES >> 20} MiB.")
            if _MANIFEST in names and b":encryption-data" in archive.read(_MANIFEST):
                raise Refusal(_LOCKED)
            extent = _Extent()
            for member in members:
                content = archive.read(member)
                xml = member.filename.endswith((".xml", ".rels")) or b"sheetData" in content
                if xml and content:  # LibreOffice saves its settings as an empty file
                    extent.measure(content)
    except (*_FAULTS, ValueError, LookupError) as error:
        raise Refusal(f"{_DAMAGED}: {quoted(error)}.") from None
    if extent.uncomputed:
        warnings.append(
            f"The formula in {extent.uncomputed} has no result, so the cell is read as empty. "
            "Open the file in a spreadsheet program, mend it if need be, and save it."
        )


class _Extent:
    """Follows the rows and cells of either format, and refuses a sheet that reaches too far."""

    def __init__(self) -> None:
        self.uncomputed = ""
        self._done = self._text = 0
        self._rows = self._columns = self._row = self._column = self._down = self._across = 0
        self._cell = self._formula = ""

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._words
        parser.StartDoctypeDeclHandler = self._doctype
        self._new_sheet()
        parser.Parse(xml, True)

    def _new_sheet(self) -> None:
        self._done += self._rows * self._columns
        self._rows = self._columns = self._row = self._down = self._across = 0

    def _start(self, tag: str, given: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "table":
            self._new_sheet()
        elif name in ("row", "table-row"):
            self._down = max(1, int(given.get("table:number-rows-repeated", 1)))
            self._row, self._column = int(given.get("r", self._row + self._down)), 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self._across = max(1, int(given.get("table:number-columns-repeated", 1)))
            self._column += self._across
            self._cell = given.get("r", "")
            if place := re.fullmatch(r"\$?([A-Z]+)\$?(\d+)", self._cell.upper()):
                self._row, self._column = int(place[2]), 0
                for letter in place[1][:8]:
                    self._column = self._column * 26 + ord(letter) - ord("A") + 1
            if given.get("t") == "e" or given.get("calcext:value-type") == "error":
                self.uncomputed = self.uncomputed or self._place()
            if "table:formula" in given and "office:value-type" not in given:
                self._formula = self._place()
            if any(key.startswith("office:") for key in given):
                self._reach()
        elif name in ("v", "is", "f", "p"):
            self._formula = {"f": self._cell, "p": ""}.get(name, self._formula)
            self._cell = self._cell if name == "f" else ""
            self._reach()
        elif name == "s":  # a run of spaces
            self._count(int(given.get("text:c", 1)))

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("c", "table-cell"):
            self.uncomputed, self._formula = self.uncomputed or self._formula, ""

    def _place(self) -> str:
        return self._cell or f"row {self._row:,}, column {self._column:,}"

    def _words(self, text: str) -> None:
        self._formula = self._formula if self._cell else ""
        self._count(len(text))

    def _count(self, length: int) -> None:
        self._text += abs(length) * max(1, self._down * self._across)
        if self._text > limits.UNZIPPED_BYTES:
            raise Refusal(f"It unpacks to more than {limits.UNZIPPED_BYTES >> 20} MiB.")

    def _reach(self) -> None:
        self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
        if self._done + self._rows * self._columns > limits.CELLS:
            raise Refusal(
                f"A sheet reaches to row {self._rows:,} and column {self._columns:,}, and a "
                f"spreadsheet has at most {limits.CELLS:,} cells."
            )

    def _doctype(self, *_: object) -> None:
        raise Refusal(f"{_DAMAGED}: it declares entities of its own.")
