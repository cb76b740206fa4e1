"""Splits whole captures into their kinds of evidence, and joins any choice of those again."""
import functools
import re

from support import FIXTURES, split_log, text, truths

# In the order of a capture. "rss" is a lone resident total. "totals" is what is left: the JVM's
# version, flags and sizes, and glibc's counts.
KINDS = ("nmt", "smaps", "rss", "totals", "threads", "loaders", "histogram")
EVERYTHING = frozenset(KINDS)

# What people usually have.
CUTS = {
    "whole": EVERYTHING,
    "no histogram": EVERYTHING - {"histogram"},
    "no NMT": EVERYTHING - {"nmt"},
    "NMT and smaps": frozenset({"nmt", "smaps"}),
    "smaps": frozenset({"smaps"}),
    "NMT and RSS": frozenset({"nmt", "rss"}),
    "RSS": frozenset({"rss"}),
}

HEADINGS = {"nmt": "\nNative Memory Tracking:", "threads": "\nFull thread dump", "loaders": "\nClassLoader  ", "histogram": " #instances "}


def cases(folders=("applications", "libraries", "no-nmt")):
    """For each case, its name for captures() and its row of truth.tsv."""
    return [(f"{folder}/{truth['case']}", truth) for folder in folders for truth in truths(folder)]


def as_saved(name):
    """A case's log, or its two captures one after the other. The name is a folder in fixtures/, or a full path."""
    files = [f"{name}/{stem}.txt" for stem in ("before", "after", "log")]
    return "".join(text(file) for file in files if (FIXTURES / file).exists() or (FIXTURES / f"{file}.xz").exists())


def split_capture(capture):
    """A dictionary from each kind that the capture has, and "time", to its text."""
    time, _, body = capture.partition("\n")
    start = re.search(r"\n[0-9a-f]{8,}-[0-9a-f]+ [-r][-w]", body).start() + 1
    end = body.index("\n", body.rindex("\nVmFlags:") + 1) + 1
    smaps = body[start:end]
    resident = sum(map(int, re.findall(r"\nRss: +(\d+)", smaps)))
    sample = {"time": f"{time}\n", "smaps": smaps, "rss": f"VmRSS:\t{resident} kB\n"}
    # jcmd starts each answer with the process id.
    for answer in re.split(r"(?m)^(?=\d+:$)", body[:start]) + re.split(r"(?m)^(?=\d+:$)", body[end:]):
        kind = next((kind for kind, heading in HEADINGS.items() if heading in answer), "totals")
        sample[kind] = sample.get(kind, "") + answer
    return sample


@functools.lru_cache(maxsize=None)
def captures(name):
    """The samples of a case, each split into its kinds. Callers must not change them."""
    return [split_capture(capture) for capture in split_log(as_saved(name))]


def only(sample, kinds):
    """The sample with no other evidence. smaps has the resident total, so "rss" is left out beside it."""
    kinds = kinds - {"rss"} if "smaps" in kinds else kinds
    return {kind: content for kind, content in sample.items() if kind in kinds or kind == "time"}


def joined(sample):
    return "".join(sample.get(kind, "") for kind in ("time", *KINDS))


def cut(sample, kinds):
    return joined(only(sample, kinds))


def shared(*choices):
    """The kinds that all of the choices have. smaps shares its total with a lone resident total."""
    return frozenset.intersection(*(frozenset(kinds | {"rss"} if "smaps" in kinds else kinds) for kinds in choices))
