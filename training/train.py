"""Train the glyph recogniser and count the letter statistics. README.md in this folder explains the method."""

import argparse

import letters
import network
import numpy as np
import samples
import sources
from report import report

PACKAGE = sources.HERE.parent / "src" / "unshape"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="leave families out, and report accuracy on them")
    parser.add_argument("--steps", type=int, default=11_000)
    args = parser.parse_args()
    sources.fetch()
    gathered = samples.gather()
    is_held_out = np.array([font.is_held_out for font in gathered.fonts])[gathered.font] & args.held_out
    is_held_out &= gathered.script != samples.OTHER
    print(f"{len(gathered.label)} pictures of {len(gathered.readings)} readings from {len(gathered.fonts)} fonts")
    trained = network.train(gathered, np.flatnonzero(~is_held_out), args.steps)
    path = sources.WORK / "held-out.npz" if args.held_out else PACKAGE / "fonts" / "outlines" / "recogniser.npz"
    network.export(trained, gathered.readings, path)
    if args.held_out:
        report(gathered, np.flatnonzero(is_held_out), path)
    else:
        letters.export(PACKAGE / "scripts" / "data" / "letters.npz")
    print(f"wrote {path}")


if __name__ == "__main__":
    main()
