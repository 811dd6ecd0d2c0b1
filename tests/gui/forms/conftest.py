import pytest

from tablekeeper.engine.actions import records


@pytest.fixture
def note(user):
    """Opens a new piece of lore with this text, and returns the box that shows it."""

    def make(text):
        user.session.run(records.create, "lore", "Plan", {"notes": text})
        return user.find("Notes", user.go("Plan"))

    return make
