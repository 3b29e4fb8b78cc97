"""Try out a built program, given by its path, with no Python in reach: solve, draw and export each game."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import numpy as np
from PIL import Image

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
PACKS = RESOURCES / "packs"


def check_film(path: Path) -> None:
    with av.open(path) as film:
        video, audio = film.streams.video[0], film.streams.audio[0]
        frames = [frame.reformat(44, 96, "rgb24").to_ndarray().astype(int) for frame in film.decode(video)]
        found = video.codec.name, video.width, video.height, video.average_rate, audio.codec.name, audio.layout.name
    if found != ("h264", 886, 1920, 30, "aac", "stereo") or not 15 * 30 <= len(frames) <= 30 * 30:
        sys.exit(f"The App Store would not take the film: {found}, {len(frames)} frames")
    if max(np.abs(frame - frames[0]).max() for frame in frames) < 100:
        sys.exit("Nothing moves in the film.")
    print(f"a store's film: {len(frames)} frames of H.264, with a stereo track", flush=True)


def try_out(program: Path, home: Path) -> None:
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "VIRTUAL_ENV"))}
    environment = kept | {"PATH": str(home), "POURWRIGHT_HOME": str(home)}

    def run(*arguments: str | Path) -> str:
        done = subprocess.run([program, *arguments], cwd=home, env=environment, stdout=subprocess.PIPE, check=True)
        return done.stdout.decode()

    request = pickle.dumps(("pourwright.core.aequor.flow", "drop", (np.zeros((1, 1), np.int64), 0)))
    serving = environment | {"POURWRIGHT_COMPILE_PROCESS": "1"}
    with subprocess.Popen([program], env=serving, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as compiler:
        assert compiler.stdin and compiler.stdout
        compiler.stdin.write(request)
        if not (compiler.stdout.read(1) and any(home.rglob("drop-*.nbc"))):
            sys.exit("The program can't compile a kernel for another.")

    for name in ("liquid", "rinse", "aequor"):
        pack, picture = PACKS / f"{name}.json", home / f"{name}.png"
        stored = json.loads(pack.read_bytes())["levels"][4]["solution"]
        verdict = json.loads(run("solve", pack, "--level=5", "--json"))
        if not (verdict.get("shortest") and verdict["length"] == len(stored)):
            sys.exit(f"{name}: expected a proof of {len(stored)} moves, not {verdict}")
        run("render", pack, "--level=5", "--move=1", "--at=0.5", "--size=270x480", "-o", picture)
        with Image.open(picture) as frame:
            if frame.convert("RGB").getcolors(500):
                sys.exit(f"{name}: the frame is all but blank")
        run("convert", pack, home / f"{name}.html", "--to=web")
        print(f"{name}: solved in {len(stored)} moves, drawn, and made into a page", flush=True)
    if any(program.parent.glob("_internal/*openh264*")):
        quick = "--level=15", "--look=balls-2d", "--draft"
        run("render", PACKS / "balls.json", "--preset=iphone-film", "--preset=play-feature", *quick, "-o", home)
        check_film(home / "iphone-film.mp4")
    run("runtime", "unity", package := home / "unity")
    if sorted(path.name for path in package.rglob("*.cs")) != sorted(path.name for path in RESOURCES.rglob("*.cs")):
        sys.exit("The Unity package lacks some of its C#.")
    (fitted := home / "fitted.json").write_bytes((PACKS / "liquid.json").read_bytes())
    (events := home / "events.csv").write_text("player,level,outcome\na,1,fail\na,1,win\n")
    if json.loads(run("fit", fitted, events, "--json").splitlines()[0])["observed"]["starts"] != 2:
        sys.exit("Events were not counted by player.")
    run("solve", PACKS / "liquid.json")  # a whole pack runs compiled
    if not any(home.rglob("advance-*.nbc")):
        sys.exit("The compiled solver was not cached.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a compiler may still be using it
        try_out(Path(sys.argv[1]).resolve(), Path(folder))
