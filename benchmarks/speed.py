"""Time `unshape.load(path).text` beside other readers, in one run on one core.

    uv run --group bench python benchmarks/speed.py FILE_OR_FOLDER... [--max-ratio 1.5]

Every timing is made in a fresh process, after the reader has been imported and has read a small sample, so no cache
is carried over from an earlier reading of the same file. The table shows the least CPU time of several rounds.
"""

import argparse
import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean

SAMPLE = Path(__file__).parent.parent / "examples" / "sample.pdf"


def read_with_unshape(path):
    import unshape

    return unshape.load(path).text


def read_with_qalam(path):
    import qalam

    return qalam.extract_text(str(path))


def read_with_pypdf(path):
    import logging

    import pypdf

    logging.disable()
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


READERS = {"unshape": read_with_unshape, "qalam": read_with_qalam, "pypdf": read_with_pypdf}


def time_once(reader, path):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    READERS[reader](SAMPLE)
    start = time.process_time()
    READERS[reader](path)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--max-ratio", type=float, help="fail if unshape takes longer than this times qalam's time")
    parser.add_argument("--no-pypdf", action="store_true", help="leave out the slow reader")
    args = parser.parse_args()
    files = [file for path in args.paths for file in (sorted(path.glob("*.pdf")) if path.is_dir() else [path])]
    readers = [name for name in READERS if name != "pypdf" or not args.no_pypdf]
    print(f"{'CPU seconds':36}", *(f"{name:>8}" for name in readers), " unshape/qalam")
    ratios = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for file in files:
            times = {name: [] for name in readers}
            for round_number in range(args.rounds):
                for name in readers if round_number == 0 else ("unshape", "qalam"):
                    times[name].append(pool.submit(time_once, name, file).result())
            ratios.append(min(times["unshape"]) / min(times["qalam"]))
            print(f"{file.name:36}", *(f"{min(each):8.3f}" for each in times.values()), f"{ratios[-1]:14.2f}")
    print(f"unshape/qalam: geometric mean {geometric_mean(ratios):.2f}, worst {max(ratios):.2f}, {len(files)} files")
    sys.exit(args.max_ratio is not None and max(ratios) > args.max_ratio)


if __name__ == "__main__":
    main()
