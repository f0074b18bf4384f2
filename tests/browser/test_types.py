import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "client_js" / "scripts" / "write_types.py"


def test_the_browsers_types_are_those_of_the_python_schemas():
    done = subprocess.run([sys.executable, SCRIPT, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
