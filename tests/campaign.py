"""A party with a villain on the bench, and a save that has lain for a while."""

import os
import time

PARTY = (
    "add Hassan hero skill=4 strength=3 grace=5",
    "add Zubaida hero skill=5 strength=4",
    "add Guard guard count=2",
    'add Jafar foe skill=5 strength=3 sorcery=5 spells=bolt alias="The beggar"',
    "bench Jafar",
)


def a_week_passes(path):
    then = time.time() - 7 * 24 * 3600
    os.utime(path, (then, then))
