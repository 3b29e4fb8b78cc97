"""Files that ship with the program."""

from pathlib import Path

FOLDER = Path(__file__).parent
DEMO_PACK = FOLDER / "packs" / "liquid.json"
