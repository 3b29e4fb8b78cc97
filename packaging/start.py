"""Install what is missing, then run `pourwright` with the arguments given."""

import os
import subprocess
import sys

from environment import PYTHON, prepare

if __name__ == "__main__":
    prepare(for_tests=False)
    command = [str(PYTHON), "-P", "-m", "pourwright", *sys.argv[1:]]
    if os.name == "nt":  # where exec does not keep the console
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
