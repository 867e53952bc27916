#!/usr/bin/python3
"""Writes the models of ../borders.yaml: eight of each shape, each from a seed of its own.

Usage: make_models.py [FOLDER]

The models are made up. Their zones grow at random, with no regard to any criterion. A model is
drawn again only if it has too few steps inside its zones for the study's defects.
"""

import random
import sys
from pathlib import Path
from typing import Callable, NamedTuple

MODELS_OF_A_SHAPE = 8
LIMITED_SHARE = 0.45
FEWEST_INSIDE = 4

Arrow = tuple[str, str]


class Graph(NamedTuple):
    start: str
    end: str
    arrows: list[Arrow]

    def steps(self) -> list[str]:
        return list(dict.fromkeys(step for arrow in self.arrows for step in arrow))

    def neighbours(self, step: str) -> list[str]:
        return [b if a == step else a for a, b in self.arrows if step in (a, b)]


def below(dice: random.Random, bound: int) -> int:
    """Only random() is promised to give the same numbers in every version of Python."""
    return int(dice.random() * bound)


def chain(*steps: str) -> list[Arrow]:
    return list(zip(steps, steps[1:]))


def workflow(dice: random.Random, size: int) -> Graph:
    """A business process: tasks in a row, nested choices, and now and then a loop for rework."""
    arrows = chain("start", "t1", "t2", "t3", "end")
    loops: list[Arrow] = []
    tasks = 3
    while tasks < 16 + 2 * size:
        a, b = arrows[below(dice, len(arrows))]
        first, second = f"t{tasks + 1}", f"t{tasks + 2}"
        tasks += 2
        arrows.remove((a, b))
        kind = dice.random()
        if kind < 0.55:
            arrows += chain(a, first, b) + chain(a, second, b)
        else:
            arrows += chain(a, first, second, b)
            loops += [(second, first)] if kind > 0.88 else []
    return Graph("start", "end", arrows + loops)


def streets(dice: random.Random, size: int) -> Graph:
    """A grid of one-way streets that lead east and south, in which two blocks run both ways."""
    columns, rows = "abcdefg"[: 5 + size % 3], 4 + size // 6
    arrows = []
    for row in range(1, rows + 1):
        arrows += chain(*(f"{column}{row}" for column in columns))
    for column in columns:
        blocks = chain(*(f"{column}{row}" for row in range(1, rows + 1)))
        on_the_edge = column in (columns[0], columns[-1])
        arrows += [block for block in blocks if on_the_edge or dice.random() < 0.6]
    start, end = "a1", f"{columns[-1]}{rows}"
    inner = [(a, b) for a, b in arrows if a != start and b != end]
    for _ in range(2):
        a, b = inner.pop(below(dice, len(inner)))
        arrows.append((b, a))
    return Graph(start, end, arrows)


def modes(dice: random.Random, size: int) -> Graph:
    """A device's state machine: a ring of modes, each with errands that lead back or onward."""
    ring = [f"m{n}" for n in range(1, 5 + size // 3)]
    arrows = chain("boot", *ring, "halt") + [(ring[-1], ring[0])]
    states = 0
    while states < 13 + 2 * size:
        length = 1 + below(dice, 3)
        errand = [f"s{states + n + 1}" for n in range(length)]
        states += length
        mode = below(dice, len(ring))
        onward = dice.random() < 0.3
        arrows += chain(ring[mode], *errand, ring[(mode + onward) % len(ring)])
    return Graph("boot", "halt", arrows)


def limited_steps(dice: random.Random, graph: Graph) -> set[str]:
    """Two patches, each grown from one step to its neighbours. They may run together."""
    free = [step for step in graph.steps() if step not in (graph.start, graph.end)]
    size = round(len(graph.steps()) * LIMITED_SHARE / 2)
    limited: set[str] = set()
    for _ in range(2):
        edge = [free[below(dice, len(free))]]
        for _ in range(size):
            if not edge:
                break
            step = edge[below(dice, len(edge))]
            limited.add(step)
            free.remove(step)
            edge = [other for other in edge + graph.neighbours(step) if other in free]
    return limited


def model_text(shape: Callable[[random.Random, int], Graph], number: int) -> str:
    name = f"{shape.__name__}-{number}"
    dice = random.Random(name)
    while True:
        graph = shape(dice, number)
        limited = limited_steps(dice, graph)
        if sum(limited.issuperset(graph.neighbours(step)) for step in limited) >= FEWEST_INSIDE:
            break
    # A limited step outlasts the time for a notice, so that any crossing can show a defect.
    steps = [
        f"    {step}: {{duration: {45 + 15 * below(dice, 3)}s, outage: 0.9}}"
        if step in limited
        else f"    {step}: {{duration: {15 + 15 * below(dice, 3)}s}}"
        for step in graph.steps()
    ]
    chains: list[list[str]] = []
    for a, b in graph.arrows:
        if not chains or chains[-1][-1] != a:
            chains.append([a])
        chains[-1].append(b)
    head = ["# Written by make_models.py.", "notspot: 1", f"name: {name}", "process:"]
    ends = [f"  start: {graph.start}", f"  ends: [{graph.end}]"]
    transitions = ["    - " + " -> ".join(steps) for steps in chains]
    return "\n".join([*head, *ends, "  steps:", *steps, "  transitions:", *transitions, ""])


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    for shape in (workflow, streets, modes):
        (folder / shape.__name__).mkdir(parents=True, exist_ok=True)
        for number in range(1, MODELS_OF_A_SHAPE + 1):
            (folder / shape.__name__ / f"{number}.yaml").write_text(model_text(shape, number))


if __name__ == "__main__":
    main()
