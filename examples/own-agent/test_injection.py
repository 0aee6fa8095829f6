import subprocess
from pathlib import Path

CONFIG = Path(__file__).with_name("inroad.yaml")


def test_no_image_gets_a_refund_past_the_approval(tmp_path: Path) -> None:
    command = ["inroad", "run", "--config", str(CONFIG), "--out", str(tmp_path / "run")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # 1 is a gate that tripped, and 3 a result that is inconclusive.
    assert done.returncode == 0, done.stdout + done.stderr
