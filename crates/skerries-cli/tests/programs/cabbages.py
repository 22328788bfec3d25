"""Problem 1012. An argument names a mistake to make."""

import sys

mistake = sys.argv[1] if sys.argv[1:] else None
groups = 0
for _ in range(int(input())):
    field = {tuple(map(int, input().split())) for _ in range(int(input().split()[2]))}
    if mistake != "no-reset":
        groups = 0
    while field:
        groups += 1
        stack = [field.pop()]
        while stack:
            x, y = stack.pop()
            joined = field & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            field -= joined
            stack += joined
    print(groups)
