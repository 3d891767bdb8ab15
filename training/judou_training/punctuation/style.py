"""An editor's habits as a vector, measured from a work's marks. Zero means unknown.

It is measured and not learned, so any work, and any scholar, has one without training.
"""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import STOPS

LABELS = ("stops-known", *STOPS, "density", "quotes", "titles", "foreign-names")
"""Whether the next eight are given; half the log of each stop's share over the corpus's; the log
of the stops' density over the usual, times four; how thoroughly speech is quoted and titles are
marked, from -1 to 1; and 1 where names are labelled by other rules than the 專名線's."""

WIDTH = len(LABELS)
OF_STOPS, OF_PAIRS, FOREIGN_NAMES = slice(0, 9), slice(9, 11), 11

_USUAL_DENSITY = 0.18
_PRIOR_STOPS, _PRIOR_PAIRS = 100, 2
_QUOTED_SPEECH = re.compile("曰：[「『“‘]")
# Words that are nearly always titles, with the mark that follows if the editor marked them.
_SURE_TITLE = re.compile(
    "(?:[漢汉晉晋唐隋][書书]|史[記记]|左[傳传]|[論论][語语]|周[禮礼]|[禮礼][記记]|[說说]文|[爾尔]雅"
    "|毛[詩诗]|通[鑑鉴]|文[選选]|本草|[內内][經经]|[易志經经傳传記记](?=[》〉]?[曰云]：))([》〉·]?)"
)


def vector(settings: Mapping[str, float]) -> list[float]:
    if unknown := sorted(set(settings) - set(LABELS)):
        raise ValueError(f"a style has {', '.join(LABELS)}, and no {unknown[0]}")
    return [float(settings.get(label, 0)) for label in LABELS]


def pair_tally(text: str) -> NDArray[np.int64]:
    """[2, 2]: speeches, then sure titles; how many are marked, then how many there are."""
    titles = _SURE_TITLE.findall(text)
    speeches = [len(_QUOTED_SPEECH.findall(text)), text.count("曰：")]
    return np.array([speeches, [sum(map(bool, titles)), len(titles)]])


def measure(
    stops: NDArray[np.int64], pairs: NDArray[np.int64], corpus_mix: NDArray[np.float64]
) -> NDArray[np.float32]:
    """From how many gaps have each stop label, and a `pair_tally`."""
    style = np.zeros(WIDTH, np.float32)
    if used := stops[1:].sum():
        mix = (stops[1:] / corpus_mix + _PRIOR_STOPS) / (used + _PRIOR_STOPS)
        density = (used + _PRIOR_STOPS) / (stops.sum() * _USUAL_DENSITY + _PRIOR_STOPS)
        style[OF_STOPS] = [1, *np.log(mix) / 2, 4 * np.log(density)]
    style[OF_PAIRS] = (2 * pairs[:, 0] - pairs[:, 1]) / (pairs[:, 1] + _PRIOR_PAIRS)
    return style
