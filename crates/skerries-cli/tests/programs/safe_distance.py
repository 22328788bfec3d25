"""Problem 17086. An argument names a mistake to make."""

import sys

mistake = sys.argv[1] if sys.argv[1:] else None
rows, cols = map(int, input().split())
wave = {(r, c) for r in range(rows) for c, value in enumerate(input().split()) if value == "1"}
if mistake == "swapped":
    rows, cols = cols, rows
moves = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if mistake != "manhattan" or not (dr and dc)]
water, steps = {(r, c) for r in range(rows) for c in range(cols)} - wave, 0
while wave := {(r + dr, c + dc) for r, c in wave for dr, dc in moves} & water:
    water -= wave
    steps += 1
print(steps)
