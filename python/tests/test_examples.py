"""Each example checks its own result, and the manual's code runs."""

import pathlib
import re
import runpy

import pytest

PYTHON = pathlib.Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("name", "words"), [("pid", "from its target"), ("lqr", "from the middle"), ("learn", "scores 0.9")]
)
def test_an_example_reaches_its_goal(name, words, capsys):
    runpy.run_path(str(PYTHON / "examples" / f"{name}.py"))
    assert words in capsys.readouterr().out


def test_the_manual_runs(graphics, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (PYTHON.parent / "docs/python.md").read_text(), re.DOTALL)
    # The others need a cluster, or torch.
    runnable = [block for block in blocks if "import ray" not in block and "stable_baselines3" not in block]
    assert len(runnable) >= 4
    exec("\n".join(runnable), {})
