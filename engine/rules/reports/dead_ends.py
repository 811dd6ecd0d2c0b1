"""Finds where a mission's web of clues may fail the party, and offers the cures."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablekeeper.engine.base.text import counted, listed, percent, quoted
from tablekeeper.engine.model.effects import Add, Effect, Set
from tablekeeper.engine.model.fields import Choice, Option, Text
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.reports.problems import Problem, Rule
from tablekeeper.engine.rules.story.clues import UNNAMED_ROUTE
from tablekeeper.engine.rules.story.graph import Graph, Way

ENOUGH_CLUES = 3
_MOST_NAMED = 2


def find(graph: Graph) -> Iterator[Problem]:
    reached, told = graph.reach(), set()
    for number, scene in enumerate(graph.scenes):
        if scene.id not in reached:
            before = (it.id for it in graph.scenes[:number][::-1] if it.id in reached)
            near = next(before, graph.starts[0])
            cures = (
                Offer("route", "Add a route", procedure=partial(_route, graph, scene.id, near)),
                _new_clue(graph, scene.id),
            )
            led = any(way.leads_to == scene.id and way.chance for way in graph.ways)
            words = "No way to it can be reached" if led else "Nothing leads here"
            yield Problem(Rule.UNREACHABLE, scene.id, "", scene.name, words, True, cures)
    for way, lost in graph.single_rolls():
        learned = [key for key in lost if key not in graph.leaving]
        cures = (_new_clue(graph, lost[0], way), _freeing(way))
        roll = f"a roll of {percent(way.chance)}"
        if lost == learned and len(graph.clues_for(lost[0])) == 1:
            told.add(key := lost[0])
            words = f"It has one clue, behind {roll}"
            yield Problem(Rule.FEW_CLUES, key, "", graph.names[key], words, True, cures, key)
            continue
        grave = bool(learned) or len(lost) > 1 or graph.scenes[-1].id in lost
        words = f"It is {roll}, and the only way to {_named(graph, lost)}"
        yield Problem(Rule.SINGLE_ROLL, way.id, "", way.name, words, grave, cures, lost[0])
    for each in (it for it in graph.revelations if it.id not in told and it.id not in graph.given):
        usable = [it for it in graph.clues_for(each.id) if it.scene in reached and it.chance]
        if len(usable) < ENOUGH_CLUES:
            within = " within reach" * (len(usable) < len(graph.clues_for(each.id)))
            words = f"It has {counted(len(usable), 'clue') if usable else 'no clues'}{within}"
            words += ", and three are safer" * bool(usable)
            cure, risk = (_new_clue(graph, each.id),), each.id if usable else ""
            yield Problem(Rule.FEW_CLUES, each.id, "", each.name, words, not usable, cure, risk)


def _named(graph: Graph, ids: list[str]) -> str:
    more = [f"{len(ids) - _MOST_NAMED} more"] * (len(ids) > _MOST_NAMED)
    return listed([*(quoted(graph.names[key]) for key in ids[:_MOST_NAMED]), *more])


def _freeing(way: Way) -> Offer:
    effects = Set(record=way.id, field="roll", to=()), Set(record=way.id, field="chance", to=100)
    return Offer("free", "Make it free", effects)


def _new_clue(graph: Graph, gain: str, besides: Way | None = None) -> Offer:
    why_not = "Add a scene first." * (not graph.scenes)
    return Offer(
        "clue", "Add a clue", why_not=why_not, procedure=partial(_clue, graph, gain, besides)
    )


def _clue(graph: Graph, gain: str, besides: Way | None, ask: Prompter) -> Iterator[Effect]:
    """Yield a free clue, by default in a scene that the party is sure of and that has none such."""
    name = ask(Text(id="name", label="What they find", hint="Wet boot prints")).strip()
    used = {way.scene for way in graph.ways if gain in (way.leads_to, way.reveals)}
    sure, reached = graph.reach(surely=True), graph.reach(without=besides.id if besides else "")
    helping = [each for each in graph.scenes if each.id in reached and each.id != gain]
    best = min(helping or graph.scenes, key=lambda it: (it.id in used, it.id not in sure))
    field = "leads_to" if gain in graph.leaving else "reveals"
    scene = _scene(ask, helping or [best], "In the scene", best.id)
    yield Add(record=scene, kind="clue", name=name, fields={field: gain})


def _route(graph: Graph, target: str, near: str, ask: Prompter) -> Iterator[Effect]:
    reached = graph.reach()
    scene = _scene(ask, [it for it in graph.scenes if it.id in reached], "From the scene", near)
    yield Add(record=scene, kind="route", name=UNNAMED_ROUTE, fields={"to": target})


def _scene(ask: Prompter, among: Sequence[Record], label: str, default: str) -> str:
    options = tuple(Option(id=it.id, label=it.name) for it in among)
    return str(ask(Choice(id="scene", label=label, options=options, default=default)))
