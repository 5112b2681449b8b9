import json
import re
import sys
from pathlib import Path

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text()
BLOCKS = dict(re.findall(r"^<!-- test:(\S+) -->\n```\w+\n(.*?)^```", MANUAL, re.M | re.S))


def test_the_manuals_examples_run(command):
    for name in ["gymnasium", "self-play", "game", "guess"]:
        exec(BLOCKS[name], {})
    for replay in ["game", "greedy"]:
        command("replay", "verify", replay)
    Path("bot.py").write_text(BLOCKS["bot.py"])
    result = json.loads(command("play", f"'{sys.executable}' bot.py", "frontier", "--json"))
    assert (result["players"][0]["status"], result["players"][0]["blocked"]) == ("ok", 0)
