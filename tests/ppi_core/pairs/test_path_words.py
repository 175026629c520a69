from ppi_core.pairs.path_words import path_words
from ppi_core.pairs.skeleton import Skeleton
from tests.ppi_core.pairs.examples import LIST, candidates


def read(pairs):
    path = path_words(Skeleton.of(pairs.parse, "dependency"), pairs, {})
    assert path.lengths.sum() == len(path.word) == len(path.marks) == len(path.labels)
    return [pairs.parse.words[word] for word in path.word[: path.lengths[0]]]


def test_a_reader_gets_the_path_with_what_is_above_below_and_beside_it_in_the_order_of_the_text():
    assert " ".join(read(LIST)) == "We show LEC binds CCR1 CCR5 CCR8 or both in"


def test_a_long_sentence_keeps_its_path_and_the_words_nearest_the_names():
    text = "Ras " + " ".join(f"w{number}" for number in range(100)) + " Raf"
    words = read(candidates(text, ["Ras", "Raf"], [*[50] * 50, -1, *[50] * 51], [("S", 0, 102)]))
    assert len(words) == 30
    assert {"Ras", "w0", "w49", "w99", "Raf"} <= set(words)
    assert "w30" not in words
