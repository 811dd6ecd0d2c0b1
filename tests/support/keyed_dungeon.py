"""The eight-room dungeon, filled out for Basic Fantasy as a game master would key it."""

from support.dungeon import Dungeon
from tablekeeper.engine.actions import library, records

KEY = {
    "Gatehouse": (
        "The portcullis has rusted a yard above the mud. Beyond it, bootprints lead in and none "
        "lead out. Somewhere ahead a bell tolls, slow and thick, as if under water.",
        "[[Osric]] waits here with the boat until dusk. The winch can be freed in **one turn**, "
        "and the noise calls for a roll on [[Things in the water]].",
    ),
    "Flooded nave": (
        "Black water stands level with the pew backs. Something has lit the candles.\n\nOn the "
        "altar steps, small shapes are quarrelling over a sack.",
        "The water is waist deep: half speed, and no running.\n\n- **Pit** in the south-east "
        "corner: save vs. Death Ray or take 1d6 and drop what is held.\n- The goblins flee to "
        "the [[Refectory]] when two have fallen.",
    ),
    "Vestry": (
        "Vestments hang in rows, green with mould. One of them is breathing.",
        "[[Sister Aud]] hides among the robes. If she is treated kindly she gives up "
        "[[The abbess's letter]].",
    ),
    "Choir": (
        "Twelve stalls face each other. In three of them sit singers, their jaws still working.",
        "The skeletons rise only if the singing is interrupted. Anyone who joins in may pass.",
    ),
    "Refectory": (
        "A long table is laid for forty. The bread has turned to grey fur.",
        "A search takes a turn and finds one of the [[Oddments]].",
    ),
    "Crypt": (
        "Steps go down into a cold that hurts the teeth. The lids of the tombs are neatly stacked.",
        "The ghoul was the abbess. She will talk, for a while, to anyone who bears her letter. "
        "The [[Lantern of Low Tide]] lies in her tomb.",
    ),
    "Belfry": (
        "The bell fills the chamber. It is wet, and it is moving, though no one holds the rope.",
        "Only its maker's name, spoken inside it, stills the bell. See [[The tide]].",
    ),
    "Well": ("A round shaft breathes salt air, in and out.", ""),
}
ROUTES = (
    ("Gatehouse", "Flooded nave", "Great doors, east"),
    ("Flooded nave", "Vestry", "Low door, north"),
    ("Flooded nave", "Choir", "Rood screen"),
    ("Flooded nave", "Refectory", "Cloister"),
    ("Refectory", "Crypt", "Trapdoor"),
    ("Choir", "Belfry", "Stair"),
    ("Choir", "Well", "Passage"),
)


class KeyedDungeon(Dungeon):
    def __init__(self, campaign):
        super().__init__(campaign)

        def make(kind, name, values=None, parent=None):
            return records.create(campaign, kind, name, values, parent=parent)

        def write(key, **values):
            for field, value in values.items():
                records.set_field(campaign, key, field, value)

        def monsters(name, *hit_points):
            entry = next(it for it in library.entries(campaign, "npc") if it.name == name)
            made = [library.bring(campaign, entry.id) for _ in hit_points]
            for key, most in zip(made, hit_points, strict=True):
                write(key, hit_points_max=most, hit_points=most)
            return made

        scenes, person = self.scenes, {"just_a_person": True}
        osric = make("npc", "Osric", person | {"role": "Ferryman", "manner": "Counts the tolls"})
        write(osric, want="his son back", gm_notes="He rows the sleepers over, and is ashamed.")
        aud = make("npc", "Sister Aud", person | {"role": "The last nun", "manner": "Whispers"})
        make("relation", "distrusts", {"from": aud, "to": osric})
        text = "Sisters,\n\nDo not answer the bell. Hob Marrow cast it, and it knows his name."
        make(
            "lore",
            "The abbess's letter",
            {"category": "handout", "notes": text, "prop_look": "letter"},
        )
        fen = make("lore", "Saltfen", {"category": "place", "notes": "Reeds, eels and fog."})
        choir = make("lore", "The Drowned Choir", {"category": "faction", "goal": "Fill the pews"})
        make(
            "clock",
            "The pews fill",
            {"at_each_tick": "A child\nThe miller", "when_full": "All walk"},
            choir,
        )
        ticks = "Ankle deep\nKnee deep\nThe [[Crypt]] floods\nThe candles go out"
        tide = {"ticks_each": "hour", "at_each_tick": ticks, "when_full": "The causeway is gone."}
        make("clock", "The tide", tide, self.mission)
        monsters("Giant Rat", 3)
        monsters("Zombie", 9)
        odd = ("A pewter spoon", "{2d6} sp in a sock", "A dry candle", "A key to nothing")
        make("table", "Oddments", {"entries": [{"result": each} for each in odd]})
        met = (
            "{1d6} × [[Giant Rat]]",
            "A [[Zombie]] in a habit",
            "A cold wave",
            "[[Oddments]], afloat",
        )
        table = make(
            "table",
            "Things in the water",
            {"dice": "1d4", "entries": [{"result": it} for it in met]},
        )
        hoard = make(
            "stash", "The abbess's tomb", {"role": "loot", "purse": 240, "place": scenes["Crypt"]}
        )
        make(
            "item",
            "Lantern of Low Tide",
            {"price": 900, "notes": "Lit, it pushes water back ten feet."},
            hoard,
        )
        make("item", "Silver chalice", {"price": 120}, hoard)
        for name, (aloud, notes) in KEY.items():
            write(scenes[name], read_aloud=aloud, gm_notes=notes)
        write(scenes["Gatehouse"], cast=[osric], location=fen)
        write(scenes["Flooded nave"], cast=monsters("Goblin Raider", 5, 3, 7, 4))
        write(scenes["Vestry"], cast=[aud])
        write(scenes["Choir"], cast=monsters("Skeleton", 4, 6, 2))
        write(scenes["Crypt"], cast=monsters("Ghoul", 11))
        for source, target, name in ROUTES:
            make("route", name, {"to": scenes[target]}, scenes[source])
        truth = make("revelation", "Only its maker can still the bell", parent=self.mission)
        make(
            "clue",
            "Founder's mark",
            {"reveals": truth, "chance": 50, "leads_to": scenes["Belfry"]},
            scenes["Crypt"],
        )
        make(
            "clue", "Aud's story", {"reveals": truth, "notes": "She saw it cast."}, scenes["Vestry"]
        )
        make("objective", "Silence the bell", parent=self.mission)
        make("event", "The village follows the bell", {"day": 3, "hour": 22}, self.mission)
        write(
            self.mission,
            brief="Each night a bell rings in the drowned abbey, and each night someone in "
            "[[Saltfen]] gets out of bed and walks into the water. Make it stop.",
            gm_notes="The bell calls the dead of the flood, and the living who miss them.",
            patron=osric,
            factions=[choir],
            money=200,
            wandering_table=table,
            wandering_every=3,
        )
