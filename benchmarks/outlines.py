"""Time what reading by outline adds, model load included.

    uv run python benchmarks/outlines.py FILE.pdf...

Each file is read in fresh processes, with and without the second look at doubted glyphs. Least CPU time of five rounds.
"""

import os
import subprocess
import sys

import unshape

READ = """
import sys, time, unshape
from unshape.pdf import reader
if sys.argv[2] == "without":
    reader.look_again = lambda runs, *_: runs
start = time.process_time()
unshape.load(sys.argv[1], ocr="never")
print(time.process_time() - start)
"""

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core
    for path in sys.argv[1:]:
        rounds = [
            [float(subprocess.check_output([sys.executable, "-c", READ, path, how])) for how in ("with", "without")]
            for _ in range(5)
        ]
        with_look, without = map(min, zip(*rounds, strict=True))
        glyphs = sum(glyph.witness == "outline" for font in unshape.inspect_fonts(path) for glyph in font.glyphs)
        added = with_look - without
        print(f"{os.path.basename(path)}: {glyphs} glyphs by outline add {added:.3f} s to {without:.3f} s")
