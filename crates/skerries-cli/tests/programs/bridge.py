"""Problem 2146. An argument names a mistake to make."""

import sys

mistake = sys.argv[1] if sys.argv[1:] else None
n = int(input())
land = {(r, c) for r in range(n) for c, value in enumerate(input().split()) if value == "1"}
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def around(cell, steps=SIDES):
    r, c = cell
    return [(r + dr, c + dc) for dr, dc in steps if 0 <= r + dr < n and 0 <= c + dc < n]


owner = {}
for first in sorted(land):
    stack = [first] if first not in owner else []
    while stack:
        cell = stack.pop()
        owner[cell] = first
        joined = around(cell, SIDES + CORNERS if mistake == "eight-connected" else SIDES)
        stack += [other for other in joined if other in land and other not in owner]

steps = dict.fromkeys(land, 0)
queue = [cell for cell in sorted(land) if mistake != "first-island" or owner[cell] == min(land)]
meetings = []
for cell in queue:
    for other in around(cell):
        if other not in owner:
            owner[other], steps[other] = owner[cell], steps[cell] + 1
            queue.append(other)
        elif owner[other] != owner[cell]:
            meetings.append(steps[cell] + steps[other])
print(meetings[0] if mistake == "first-meeting" else min(meetings, default=0))
