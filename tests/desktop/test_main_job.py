"""Make a character, pack their gear, tick a clock, roll, print the card, and lose none of it."""

from support.desktop import wait_until
from support.pdfs import page_texts
from tablekeeper.engine import export_campaign


def by_name(path):
    return {record["name"]: record for record in export_campaign(path)["records"]}


def test_the_main_job_survives_a_restart(desktop, tmp_path):
    path, pdf = tmp_path / "Night Ferry.tablekeeper", tmp_path / "cards.pdf"
    desktop.start()
    desktop.click("Campaign name")
    desktop.type("Night Ferry\n")

    desktop.click("Blank operative")
    desktop.box("Tactics +0")
    desktop.type("Runa Holt\n")
    desktop.click("Cover +0")
    desktop.type("3")
    desktop.click("Stress", across=2.5 / 6)
    desktop.click("Vice", which=1)
    desktop.type("Night swimming\n")
    desktop.box("Shaky: −1 Cover")

    desktop.click("Add gear")
    desktop.type("climb\nbackp\n")
    desktop.keys("Escape")
    desktop.box("held by Burden 2 (Backpack 2)")
    desktop.lift(
        desktop.point("Climbing kit", 0.25), desktop.point("Backpack, 6 of 6 free", 0.5, 0.75)
    )
    desktop.box("Drop Climbing kit in Backpack: fits · Shift turns it")
    desktop.release()
    desktop.box("Backpack, 4 of 6 free")

    desktop.keys("ctrl+l")
    desktop.click("d10")
    desktop.type("Dawn\n")
    desktop.click("Clocks")
    desktop.click("Dawn")
    desktop.box("d10 · 2 ticks left")

    desktop.click("Critical")
    desktop.box("2d6 + 2 against 11")
    desktop.click("Real dice, or dice notation")
    desktop.type("4 5\n")
    desktop.box("Success at a cost")
    desktop.click("Heat +1")

    desktop.click("Print")
    desktop.click("Save PDF…")
    desktop.click("fileNameEdit")
    desktop.keys("ctrl+a")
    desktop.type(f"{pdf}\n")
    wait_until(pdf.exists, "the PDF")
    before = export_campaign(path)

    desktop.kill()
    desktop.start()
    desktop.click("Cast")
    desktop.box("Cover +3")
    desktop.box("Backpack, 4 of 6 free")
    desktop.box("Success at a cost")
    assert export_campaign(path) == before
    records = by_name(path)
    runa = records["Runa Holt"]["fields"]
    assert (runa["cover"], runa["stress"], runa["heat"], runa["fatigue"]) == (3, 3, 1, 2)
    assert records["Climbing kit"]["parent"] == records["Backpack"]["id"]
    assert records["Climbing kit"]["cells"] == [[1, 1], [2, 1]]
    assert records["Dawn"]["derived"]["ticks_left"] == 2
    (roll,) = (entry["data"]["result"] for entry in before["journal"] if entry["kind"] == "roll")
    assert (roll["outcome"], roll["figures"]) == ("at_cost", {"total": 11, "target": 11})

    desktop.keys("ctrl+z")
    desktop.box("Undone: Heat +1 for Runa Holt")
    assert by_name(path)["Runa Holt"]["fields"]["heat"] == 0
    desktop.keys("ctrl+shift+z")
    desktop.box("Redone: Heat +1 for Runa Holt")
    assert export_campaign(path) == before

    (text,) = page_texts(pdf)
    for words in ("Runa Holt", "+3 COVER", "Shaky: −1 Cover", "Night swimming", "Climbing kit"):
        assert words in text
