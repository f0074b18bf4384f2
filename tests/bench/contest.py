"""Interleaved runs of several contenders, and their medians."""

import math
from contextlib import ExitStack, closing
from statistics import median

from tests.bench.report import progress, show
from tests.bench.rig import FRAYLOG

# A setting that is this far behind its product's best, in every figure that counts, is not run again.
HOPELESS = 1.5
# Above this share of a core, a figure may be the generator's limit and not the server's.
BUSY = 0.9


def cost(name, value):
    """Less is better."""
    return (1 / value if value else math.inf) if name.endswith("_per_s") else value


def take_turns(runs):
    """Steps through generators in turn, and gives what each returns.

    A machine's speed can drift by half within seconds. In short turns, all contenders meet the same drift.
    """
    results = {}
    with ExitStack() as stack:
        for run in runs:
            stack.enter_context(closing(run))
        while len(results) < len(runs):
            for run in (run for run in runs if run not in results):
                try:
                    next(run)
                except StopIteration as end:
                    results[run] = end.value
    return [results[run] for run in runs]


class Contest:
    """`run(contender)` is a generator for `take_turns`, which returns `{case: {figure: value}}`.

    A value of None stands for a server that fell behind for good.
    """

    def __init__(self, title, peers, options, counted, run):
        self.title = title
        contenders = [FRAYLOG] if options.only_fraylog else [FRAYLOG, *peers]
        self.runs = {contender: [] for contender in contenders}
        self._finalists = contenders
        for number in range(options.runs):
            # Each round starts with another contender, so that none always follows the same one.
            start = number % len(self._finalists)
            order = self._finalists[start:] + self._finalists[:start]
            progress(f"{title}, run {number + 1} of {options.runs}: {'; '.join(each.name for each in order)}")
            for contender, figures in zip(order, take_turns([run(each) for each in order]), strict=True):
                self.runs[contender].append(figures)
            self.cases = list(self.runs[FRAYLOG][0])
            if number == 0:
                self._finalists = [each for each in contenders if self._has_hope(each, counted)]

    def median(self, contender, case, name):
        values = [run[case][name] for run in self.runs[contender]]
        return median(math.inf if value is None else value for value in values)

    def best(self, product, case, name):
        settings = [each for each in self._finalists if each.product == product]
        return min(settings, key=lambda each: self._cost(each, case, name))

    def compare(self, product, name, case=None):
        """Against the product's best setting, in one case or else in that where Fraylog does worst."""
        cases = [case] if case else self.cases
        return min((self._compare(product, each, name) for each in cases), key=lambda c: c["ratio"])

    def show(self):
        for case in self.cases:
            names = [name for name in self.runs[FRAYLOG][0][case] if name != "seconds"]
            rows = [
                (each.name, len(runs), *(self.median(each, case, name) for name in names))
                for each, runs in self.runs.items()
            ]
            show(f"{self.title}: {case}", ("", "runs", *(name.replace("_", " ") for name in names)), rows)

    def _cost(self, contender, case, name):
        return cost(name, self.median(contender, case, name))

    def _has_hope(self, contender, counted):
        return any(
            self._cost(contender, case, name)
            <= HOPELESS * self._cost(self.best(contender.product, case, name), case, name)
            for case in self.cases
            for name in counted
        )

    def _compare(self, product, case, name):
        peer = self.best(product, case, name)
        ours, theirs = self._cost(FRAYLOG, case, name), self._cost(peer, case, name)
        if math.isinf(theirs) or min(ours, theirs) <= 0:
            raise RuntimeError(f"{self.title} gave no usable {name} for {case}. Is the machine busy?")
        watched = "generator_cpu" in self.runs[FRAYLOG][0][case]
        return {
            "ratio": theirs / ours,
            "case": case,
            "figure": name,
            "ours": self.median(FRAYLOG, case, name),
            "theirs": self.median(peer, case, name),
            "peer": peer.name,
            "generator_busy": [
                each.product
                for each in (FRAYLOG, peer)
                if watched and self.median(each, case, "generator_cpu") > BUSY
            ],
        }
