"""Small files in other programs' formats, built without the code under test."""

import base64
import io
import json
import struct
import zipfile
import zlib
from xml.sax.saxutils import escape


def png(width=1, height=1, **texts):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    words = (
        chunk(b"tEXt", key.encode() + b"\0" + base64.b64encode(json.dumps(value).encode()))
        for key, value in texts.items()
    )
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"\0\xff\0\0"))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + b"".join(words) + chunk(b"IEND", b"")


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def xlsx(**sheets):
    """Each sheet is its rows, or the XML of them."""

    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def xml(rows):
        return "".join(
            f'<row r="{y}">'
            + "".join(cell(v, f"{chr(65 + x)}{y}") for x, v in enumerate(row))
            + "</row>"
            for y, row in enumerate(rows, 1)
        )

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    tabs = "".join(f'<sheet name="{n}" sheetId="{i}" r:id="{n}"/>' for i, n in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in sheets
    )
    book = f'<Relationship Id="b" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    members = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, rows in sheets.items():
        data = rows if isinstance(rows, str) else xml(rows)
        members[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        )
    return zipped(members)


def ods(rows, repeated=1):
    def cell(value):
        kind = 'string"' if isinstance(value, str) else f'float" office:value="{value}"'
        words = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}>{words}</table:table-cell>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    blank = '<table:table-cell table:number-columns-repeated="1024"/>'
    body += f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    table = f'<table:table table:name="Sheet1">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def write(path, content):
    """Bytes and text go as they are, and anything else as JSON."""
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
