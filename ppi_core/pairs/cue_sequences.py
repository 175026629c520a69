"""The sequences that describe a pair to the path cues, each at its own level of abstraction."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ppi_core.pairs.candidates import Candidates, Role
from ppi_core.text.keywords import keyword_category
from ppi_core.text.words import plain_spelling

KINDS = (
    ((1, 2, 3, 4), 1),  # the dependency path
    ((1, 2, 3, 4), 1),  # the same, without the steps within a list
    ((2, 3, 4, 5), 1),  # the same, with word classes
    ((1,), 1),  # that outline as a whole
    ((1,), 1),  # what hangs off the path
    ((1, 2, 3), 1),  # the words between the two
    ((1, 2, 3), 1),  # the words outside them
    ((2, 3, 4), 1),  # the word classes between them
    ((1,), 1),  # counts
    ((1, 2, 3), 1),  # the keywords' categories along the path
    ((2, 3, 4), 1),  # keywords, names and function words in the order of the text
    ((1, 2, 3), 1),  # the constituency path
    ((1, 2), 0.6),  # the two names
)
"""The n-gram sizes and the length of each sequence that `cue_sequences` yields."""

_WIDEST = 40
COORDINATING = ("conj", "appos")
_NAMES = ("", "PROT1", "PROT2", "PROT12", "PROT0", "PROT0", "PROT0")


def cue_sequences(candidates: Candidates) -> Iterator[tuple[list[str], ...]]:
    parse = candidates.parse
    forms = [plain_spelling(word).lower() for word in parse.words]
    stems = [form[:6] for form in forms]
    classes = [
        tag if tag[0] == "V" else tag[0] if tag[0] in "NJR" or tag == "CD" else stem
        for stem, tag in zip(stems, parse.tags, strict=True)
    ]
    keywords = [
        keyword_category(form) or (form if tag in ("IN", "TO", "CC", ",") or form in ("not", "no") else "")
        for form, tag in zip(forms, parse.tags, strict=True)
    ]
    children: list[list[int]] = [[] for _ in range(len(stems) + 1)]
    for word, head in enumerate(parse.heads):
        children[head].append(word)
    heads, labels = candidates.heads.tolist(), [*parse.tags, *(phrase.label for phrase in parse.phrases)]
    ancestors, phrases = lineages(heads, parse.heads), lineages(heads, parse.constituency_parents())

    def path(words: list[str], up: list[int], top: int, down: list[int]) -> list[str]:
        rising = [item for word in up for item in (words[word], "<" + parse.relations[word])]
        falling = [item for word in down for item in (words[word], ">" + parse.relations[word])]
        return [*(rising and ["PROT1", *rising[1:]]), words[top], *(falling and ["PROT2", *falling[1:]])[::-1]]

    rows = zip(candidates.ends.tolist(), candidates.roles.tolist(), candidates.traits.tolist(), strict=True)
    for (first, second), roles, traits in rows:
        words, kinds, keys = (
            [_NAMES[role] or item for role, item in zip(roles, items, strict=True)]
            for items in (stems, classes, keywords)
        )
        up, top, down = meeting(ancestors[first], ancestors[second])
        on_path = {*up, top, *down}
        # The members of a list share its head's path.
        short_up, short_down = ([w for w in side if parse.relations[w] not in COORDINATING] for side in (up, down))
        outline = path(kinds, short_up, top, short_down)
        relations = outline[1::2]
        above = parse.heads[top]
        left, right = sorted((heads[first], heads[second]))
        categories = path([key or kind[:1] for key, kind in zip(keys, kinds, strict=True)], short_up, top, short_down)[
            ::2
        ]
        rising, peak, falling = meeting(phrases[first], phrases[second])
        brackets = [*(labels[n] + "<" for n in rising[1:]), labels[peak], *(labels[n] + ">" for n in falling[:0:-1])]
        yield (
            path(words, up, top, down),
            path(words, short_up, top, short_down),
            outline,
            [" ".join(outline), " ".join(relations), *map(" ".join, pairwise(relations)), str(min(len(relations), 8))],
            [f"{parse.relations[top]} {names[above] if above >= 0 else ''}" for names in (words, kinds)]
            + [
                f"{word == top} {word in (left, right)} {parse.relations[child]} {words[child]}"
                for word in on_path
                for child in children[word]
                if child not in on_path and not Role.PLAIN < roles[child] < Role.PROT0
            ],
            _squeezed(words[left : right + 1]),
            _squeezed([*words[max(0, left - 6) : left + 1], "...", *words[right : right + 5]]),
            _squeezed(kinds[left : right + 1]),
            [
                *(f"{trait} {value}" for trait, value in enumerate(traits)),
                f"others {min(3, sum(roles[word] >= Role.PROT0 for word in on_path))}",
                f"namesakes {Role.NAMED_AS_PROT1 in roles} {Role.NAMED_AS_PROT2 in roles}",
                f"nearer namesake {max(roles[left : right + 1]) > Role.PROT0}",
            ],
            [*categories, " ".join(categories)],
            _squeezed(list(filter(None, keys[max(0, left - 6) : right + 5]))),
            [*brackets, " ".join(brackets)],
            sorted(candidates.names[mention] for mention in (first, second)),
        )


def lineages(nodes: Sequence[int], parents: Sequence[int]) -> list[list[int]]:
    chains = [[node] for node in nodes]
    for chain in chains:
        while parents[chain[-1]] >= 0:
            chain.append(parents[chain[-1]])
    return chains


def meeting(first: list[int], second: list[int]) -> tuple[list[int], int, list[int]]:
    """Each lineage below the lowest node that they share, with that node between."""
    top = next(node for node in first if node in second)
    return first[: first.index(top)], top, second[: second.index(top)]


def _squeezed(items: list[str]) -> list[str]:
    """Without repeats, and without the middle of a long stretch."""
    items = items if len(items) <= _WIDEST else items[: _WIDEST // 2] + items[-_WIDEST // 2 :]
    return [item for item, _ in groupby(items)]
