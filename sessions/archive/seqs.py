from array import array
from bisect import bisect_left


class Seqs:
    """The numbers of the events met so far, in rising order, at eight bytes each."""

    def __init__(self) -> None:
        self._met = array("Q")

    def add(self, seq: int) -> None:
        self._met.append(seq)

    def __contains__(self, seq: int) -> bool:
        place = bisect_left(self._met, seq)
        return place < len(self._met) and self._met[place] == seq

    @property
    def last(self) -> int:
        return self._met[-1] if self._met else 0
