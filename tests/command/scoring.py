"""Writes memory into a healthy server's reports, and asks the gate about them."""
import re

from support import run

CATEGORIES = ["Other", "Thread", "Class", "Internal", "Symbol"]


def grown(report, category, kilobytes):
    """Adds to Total, the category's header and its malloc line, and drops the peaks."""
    def add(line):
        return re.sub(r"\d+(?=KB)", lambda size: str(int(size[0]) + kilobytes), line[0])

    report = re.sub(r" \(peak=.*| \(at peak\)", "", report)
    above, header, below = re.split(rf"(?m)(^- +{category} \(reserved=.*)", report, maxsplit=1)
    return re.sub("Total: .*", add, above, count=1) + re.sub(".+", add, header) + re.sub(r"\(malloc=\d+KB", add, below, count=1)


def gate(reports):
    return run("--fail-on-leak", "-q", "-n0", "-", stdin="".join(reports).encode())


def breaches(result):
    return [line for line in result.stderr.splitlines() if "exceeded" in line]


def blames(result, category):
    return result.returncode == 1 and any(category in line for line in breaches(result))


def is_undecided(result):
    return result.returncode == 2


def is_alarm(result):
    """A crash counts too, so that it cannot improve a score."""
    return result.returncode not in (0, 2)
