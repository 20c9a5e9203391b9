"""Seeded text whose words are as unevenly common as a language's."""

import itertools
import random

SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


class Prose:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        made = ("".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 4))) for _ in range(30_000))
        # The commonest first.
        self.vocabulary = list(dict.fromkeys(made))
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def sentence(self) -> str:
        return self.words(self.random.randint(6, 20)).capitalize() + "."
