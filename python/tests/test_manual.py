import re
import subprocess
import sys
from pathlib import Path

PYTHON = Path(__file__).parent.parent


def output(folder, *words):
    return subprocess.check_output([sys.executable, *words], cwd=folder, text=True)


def test_the_manuals_examples_run(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (PYTHON.parent / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 3
    for block in blocks:
        (tmp_path / "block.py").write_text(block)
        assert output(tmp_path, "block.py")


def test_the_designer_finds_the_dominated_design(tmp_path):
    assert "Mule is dominated" in output(tmp_path, PYTHON / "examples/dominated_design.py")
    assert (tmp_path / "designs.png").exists()


def test_the_agent_beats_the_random_policy(tmp_path):
    random, agent, _ = map(float, re.findall(r"\d+\.\d+", output(tmp_path, PYTHON / "examples/train_agent.py", "5")))
    assert agent > random + 1
