"""A wrong answer to problem 2146, for `skerries check` to catch. Can you see the mistake?"""

from collections import deque

Cell = tuple[int, int]

n = int(input())
land = [(r, c) for r in range(n) for c, value in enumerate(input().split()) if value == "1"]


def neighbours(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(y, x) for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if 0 <= y < n and 0 <= x < n]


def number_islands() -> dict[Cell, int]:
    island: dict[Cell, int] = {}
    unseen = set(land)
    for number, first in enumerate(land):
        stack = [first]
        while stack:
            cell = stack.pop()
            if cell in unseen:
                unseen.remove(cell)
                island[cell] = number
                stack += neighbours(cell)
    return island


def shortest_bridge() -> int:
    island, steps, queue = number_islands(), dict.fromkeys(land, 0), deque(land)
    while True:
        cell = queue.popleft()
        for other in neighbours(cell):
            if other not in island:
                island[other], steps[other] = island[cell], steps[cell] + 1
                queue.append(other)
            elif island[other] != island[cell]:
                return steps[cell] + steps[other]


print(shortest_bridge())
