"""Makes a PDF's spare pages into forms, which is the format's word for shared drawings."""

import io
from typing import Any


def in_place_of_pictures(pdf: bytes, count: int, resolution: int) -> bytes:
    """Return a PDF without its last `count` + 1 pages, which `repeats` has added.

    Each takes the number of its placeholder, so no other page needs changing. They are appended
    as an update: pypdf would take longer to copy the whole file than the sharing saves.
    """
    from pypdf import PdfReader
    from pypdf.generic import ArrayObject, DecodedStreamObject, FloatObject, NameObject
    from pypdf.generic import NumberObject as Number

    reader = PdfReader(io.BytesIO(pdf))
    tree: Any = reader.root_object["/Pages"]
    *spare, last = (each.get_object() for each in tree["/Kids"][-count - 1 :])
    del tree["/Kids"][-count - 1 :]
    tree[NameObject("/Count")] = Number(len(tree["/Kids"]))
    changed = {tree.indirect_reference.idnum: tree}
    scale, (_, _, width, height) = resolution / 72, last["/MediaBox"]
    usual = {
        "/Subtype": NameObject("/Form"),
        "/BBox": ArrayObject(map(FloatObject, (-width, -height, 2 * width, 2 * height))),
        # From the top left of a page to that of a picture, in which one pixel is one unit.
        "/Matrix": ArrayObject(map(FloatObject, (scale, 0, 0, scale, 0, 1 - height * scale))),
    }
    for page, placeholder in zip(spare, last["/Resources"]["/XObject"].values(), strict=True):
        form = DecodedStreamObject()
        form.set_data(page["/Contents"].get_data())
        entries = usual | {"/Resources": page.raw_get("/Resources")}
        form.update({NameObject(name): value for name, value in entries.items()})
        changed[placeholder.idnum] = form.flate_encode()
    reader.trailer[NameObject("/Prev")] = Number(int(pdf.rpartition(b"startxref")[2].split()[0]))
    return _updated(pdf, changed, reader.trailer)


def _updated(pdf: bytes, objects: dict[int, Any], trailer: Any) -> bytes:
    file, table = io.BytesIO(), [b"xref\n0 1\n0000000000 65535 f \n"]
    file.write(pdf)
    for number in sorted(objects):
        table.append(b"%d 1\n%010d 00000 n \n" % (number, file.tell()))
        file.write(b"%d 0 obj\n" % number)
        objects[number].write_to_stream(file)
        file.write(b"\nendobj\n")
    start = file.tell()
    file.writelines([*table, b"trailer\n"])
    trailer.write_to_stream(file)
    file.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
    return file.getvalue()
