"""Each Python snippet of the manual runs by itself, in a new interpreter and an empty folder."""

import importlib.util
import pathlib
import re
import subprocess
import sys

import pytest
from conftest import skip_loudly

PROJECT = pathlib.Path(__file__).parents[2]
SNIPPETS = {
    f"{page.name}:{len(found.string[: found.start()].splitlines()) + 1}": found[1]
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/**/*.md"))]
    for found in re.finditer(r"^```py\w*\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
}


def test_the_snippets_are_found() -> None:
    assert {place.split(":")[0] for place in SNIPPETS} >= {"README.md", "python.md"}


@pytest.mark.parametrize("place", SNIPPETS)
def test_a_snippet_runs_as_it_is_pasted(
    place: str, request: pytest.FixtureRequest, tmp_path: pathlib.Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    code = SNIPPETS[place]
    monkeypatch.chdir(tmp_path)
    # On a busy machine, torch's threads spend their time waiting for each other.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    if "render" in code:
        request.getfixturevalue("graphics")
    if "stable_baselines3" in code and not importlib.util.find_spec("stable_baselines3"):
        skip_loudly("no stable-baselines3; install it")
    if re.search(r"\bray\b", code):
        request.getfixturevalue("run_isolated")("beside_a_cluster.py", code)
    else:
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
