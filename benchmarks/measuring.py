"""Ways to time things, and PDFs to time them on."""

import multiprocessing
import os
import re
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pikepdf
from readers import READERS

SAMPLE = Path(__file__).parent.parent / "examples" / "sample.pdf"
UNSHAPE = str(Path(sys.executable).with_name("unshape"))


def cpu_seconds():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def in_fresh_process(function, *arguments):
    """On one core, and with no cache left from an earlier reading."""
    core = {max(os.sched_getaffinity(0))}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.sched_setaffinity, (0, core)) as pool:
        return pool.submit(function, *arguments).result()


def timed_reading(reader, files):
    """CPU seconds and texts for (path, language) pairs, after the reader has read a small sample."""
    READERS[reader](SAMPLE)
    texts, start = [], cpu_seconds()
    for path, language in files:
        try:
            texts.append(READERS[reader](path, language))
        except Exception:  # a reader that fails on a file scores nothing for it
            texts.append("")
    return cpu_seconds() - start, texts


def timed_command(*command):
    """Seconds on the clock, and the peak memory in MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1, 6), command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def least_times(commands, rounds):
    """The commands take turns, so that a busy spell slows them alike."""
    return list(map(min, zip(*([timed_command(*each)[0] for each in commands] for _ in range(rounds)), strict=True)))


def page_count(path):
    with pikepdf.open(path) as pdf:
        return len(pdf.pages)


def with_pages(path, numbers, target, *, without_maps=False):
    """A PDF of some pages of another, counted from 0 and going round. Each has a content stream of its own."""
    with pikepdf.open(path) as source, pikepdf.new() as pdf:
        pages = list(source.pages)
        for number in numbers:
            pdf.pages.append(pages[number % len(pages)])
        for page in pdf.pages:
            page.contents_coalesce()
            content = page.Contents.read_bytes() if "/Contents" in page else b""
            page.Contents = pdf.make_stream(re.sub(b"/ActualText", b"/None", content) if without_maps else content)
            for font in page.Resources.Font.values() if without_maps else ():
                font.ToUnicode = pdf.make_stream(b"")
        pdf.save(target)
    return target


def print_table(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
