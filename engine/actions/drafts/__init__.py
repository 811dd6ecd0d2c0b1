"""Drafts missions, scenes and NPCs from the generator's tables, and rerolls their parts."""

from tablekeeper.engine.actions.drafts.new_missions import mission
from tablekeeper.engine.actions.drafts.new_people import npc
from tablekeeper.engine.actions.drafts.new_scenes import scene
from tablekeeper.engine.actions.drafts.rerolls import parts, reroll

__all__ = ["mission", "npc", "parts", "reroll", "scene"]
