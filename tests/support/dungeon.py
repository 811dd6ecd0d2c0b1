"""A drawn dungeon of eight rooms, each with a floor of its own colour."""

import io

from PIL import Image, ImageDraw

from tablekeeper.engine.actions import maps, records
from tablekeeper.engine.model import fog
from tablekeeper.engine.model.points import Point

ACROSS, DOWN, SQUARE = 36, 24, 40
ROCK, SECRET = (60, 50, 40), (255, 0, 255)
ROOMS = {
    "Gatehouse": ((1, 9, 7, 15), (236, 226, 200)),
    "Flooded nave": ((9, 7, 20, 17), (200, 224, 236)),
    "Vestry": ((11, 1, 17, 5), (236, 200, 200)),
    "Choir": ((22, 9, 27, 15), (200, 236, 200)),
    "Refectory": ((9, 19, 17, 23), (236, 236, 170)),
    "Crypt": ((20, 18, 28, 23), (190, 190, 236)),
    "Belfry": ((29, 1, 35, 7), (236, 190, 150)),
    "Well": ((30, 11, 35, 16), (150, 220, 220)),
}
TRAP = (17, 14, 18, 15)


def corners(box):
    left, top, right, bottom = box
    scaled = (
        Point(x * 10_000 / ACROSS, y * 10_000 / DOWN) for x, y in ((left, top), (right, bottom))
    )
    return fog.rectangle(*scaled)


def middle(box):
    one, _, other, _ = corners(box)
    return Point((one.x + other.x) / 2, (one.y + other.y) / 2)


def picture(form="PNG", square=SQUARE):
    image = Image.new("RGB", (ACROSS * square, DOWN * square), ROCK)
    for (left, top, right, bottom), colour in (*ROOMS.values(), (TRAP, SECRET)):
        box = left * square, top * square, right * square - 1, bottom * square - 1
        ImageDraw.Draw(image).rectangle(box, colour)
    image.save(file := io.BytesIO(), form)
    return file.getvalue()


class Dungeon:
    """A mission with that map, a scene pinned in each room, and a region round each."""

    def __init__(self, campaign):
        self.mission = records.create(campaign, "mission", "The Abbey")
        self.map = maps.create(campaign, picture(), "Abbey plan", self.mission)
        maps.set_scale(campaign, self.map, {"squares_across": ACROSS})
        self.scenes, self.regions, self.pins = {}, {}, {}
        for name, (box, _) in ROOMS.items():
            self.scenes[name] = records.create(campaign, "scene", name, parent=self.mission)
            self.pins[name] = maps.pin(campaign, self.map, middle(box), self.scenes[name])
            self.regions[name] = maps.add_region(campaign, self.map, corners(box))
        self.trap = maps.add_region(campaign, self.map, corners(TRAP), secret=True)


def colours_in(image):
    """Return the names of the rooms, and "rock" and "trap", whose colours are in a picture."""
    if isinstance(image, bytes):
        image = Image.open(io.BytesIO(image))
    found = {colour for _, colour in image.convert("RGB").getcolors(2**24)}
    known = {name: colour for name, (_, colour) in ROOMS.items()} | {"rock": ROCK, "trap": SECRET}
    return {name for name, colour in known.items() if colour in found}
