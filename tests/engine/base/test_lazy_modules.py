import subprocess
import sys

SCRIPT = """
import sys
from tablekeeper.engine.actions import nights
from tablekeeper.engine.base import lazy_modules
print("tablekeeper.engine.rules.reports.recap" in sys.modules)
while lazy_modules.read_one():
    pass
print("tablekeeper.engine.rules.reports.recap" in sys.modules)
try:
    from tablekeeper.engine.actions import nothing
except ImportError:
    print("no such module")
"""
THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tablekeeper.engine.rules.story import dates
sys.setswitchinterval(1e-6)
print(isinstance(dates, type(sys)))
with ThreadPoolExecutor(8) as pool:
    seen = list(pool.map(lambda _: len(vars(sys.modules[dates.__name__])), range(8)))
whole = sys.modules["tablekeeper.engine.rules.story.dates"]
print(seen == [len(vars(whole))] * 8, dates is whole)
"""


def said(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return done.stdout.decode().splitlines()


def test_an_action_is_not_run_by_importing_it():
    assert said(SCRIPT) == ["False", "True", "no such module"]


def test_threads_that_race_to_a_module_each_see_all_of_it_and_it_takes_its_own_place():
    assert said(THREADS) == ["False", "True True"]
