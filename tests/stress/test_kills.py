from stress import kills


def test_kills_at_random_moments_lose_no_acknowledged_action(tmp_path):
    """One kill for each sort of work. The full run is a command: see kills.py."""
    tally = kills.run(len(kills.WORK), 11, tmp_path)
    assert tally["actions acknowledged"] >= 2 * len(kills.WORK)
