"""Finds the pairs whose link a sentence denies, or only asks about.

The corpora have too few of these to teach them, and mark some as interactions, so model-labelled rules read the
dependency tree instead. A pair is denied if a denied word is on its path, or reports on the top of that path.
"""

import re

import numpy as np
from numpy.typing import NDArray

from ppi_core.pairs.candidates import Candidates, Role
from ppi_core.pairs.cue_sequences import COORDINATING, lineages, meeting
from ppi_core.pairs.verdicts import Values
from ppi_core.syntax.parse import Parse
from ppi_core.text.keywords import keyword_category

_CEILING = -3
_PARTICLES = frozenset(("not", "no", "never", "neither", "nor", "cannot", "whether", "if", "rather"))
_ADDING = ("only", "just", "merely", "solely", "surprisingly", "unexpectedly", "previously")
_DENYING = re.compile(
    r"fail(s|ed|ure)?|unable|incapable|inability|absence|lack|none|unsuccessful|undetect(able|ed)"
    r"|unknown|unclear|untested|unexplored|hypothesi[sz]ed?|postulated?"
)
_REPORTING = re.compile(
    r"(detect|observ|occur|demonstrat|reveal|confirm|eviden|attempt|remain|show|find|able|capab)\w*|found|see|seen|know\w*"
)
_COMPLEMENTS = ("dobj", "obj", "pobj", "prep", "agent", "xcomp", "attr")
_LINKING = ("of", "for")
_ARGUMENTS = ("xcomp", "ccomp", "acomp", "pcomp", "pobj", "dobj", "obj", "attr", "nsubj", "nsubjpass", "acl")


def capped(log_odds: Values, denied: NDArray[np.bool_]) -> Values:
    """The denied pairs' log-odds, kept smoothly below those of any verdict of yes, and in the same order."""
    return np.where(denied, -np.logaddexp(-log_odds, -_CEILING), log_odds)


def denied_pairs(candidates: Candidates) -> NDArray[np.bool_]:
    parse, denied = candidates.parse, np.zeros(len(candidates), bool)
    forms = [word.lower() for word in parse.words]
    if not (words := {word for word in _denied_words(parse, forms) if not _shares_arguments(candidates, word)}):
        return denied
    # The lack of an interaction denies it, but the lack of a protein does not.
    denying_paths = {word for word in words if forms[word] not in ("lack", "absence")}
    ancestors = lineages(candidates.heads.tolist(), parse.heads)
    for pair, (first, second) in enumerate(candidates.ends.tolist()):
        up, top, down = meeting(ancestors[first], ancestors[second])
        # What is said of a list's first member is not said of a later one.
        passed = {parse.heads[word] for word in (*up, *down) if parse.relations[word] in COORDINATING}
        path = {*up, top, *down} - passed
        if all(parse.relations[word] == "conj" for word in (*up, *down)):
            path.add(top := _governor(parse, top))
        reported = candidates.roles[pair, top] == Role.PLAIN and _reported_as_denied(parse, forms, words, top)
        denied[pair] = reported or bool(denying_paths & path)
    return denied


def _governor(parse: Parse, word: int) -> int:
    """What is said of a list: the noun in "binding between A and B", or the verb in "A and B bind"."""
    while parse.heads[word] >= 0:
        if parse.tags[word := parse.heads[word]] != "IN":
            break
    return word


def _denied_words(parse: Parse, forms: list[str]) -> set[int]:
    denied = {parse.heads.index(-1)} if forms[-1] == "?" else set()
    for word, (form, head) in enumerate(zip(forms, parse.heads, strict=True)):
        if _DENYING.fullmatch(form) and forms[max(0, word - 2) : word] != ["in", "the"]:
            if parse.relations[word] != "amod":
                denied |= {word, head} if parse.relations[word] == "acomp" else {word}
        elif form.startswith("remain") and forms[word + 1 : word + 3] == ["to", "be"]:
            denied.add(word)
        elif form in _PARTICLES and head >= 0:
            denied |= _scope(parse, forms, word)
    return denied


def _shares_arguments(candidates: Candidates, word: int) -> bool:
    """As in "binds but does not cleave B" and "the head but not the tail of B", where B is also the first member's."""
    parse, named = candidates.parse, candidates.roles[0] > Role.PLAIN
    first = parse.heads[word]
    if parse.relations[word] != "conj" or named[word] or named[first]:
        return False
    children = [child for child, head in enumerate(parse.heads) if head == first and child < word]
    if any(parse.relations[child] in _COMPLEMENTS for child in children):
        return False
    if parse.tags[first][0] == "V":
        return keyword_category(parse.words[first].lower()) is not None
    return not named[children].any()


def _scope(parse: Parse, forms: list[str], particle: int) -> set[int]:
    """The words that a particle denies."""
    head, form, following = parse.heads[particle], forms[particle], "".join(forms[particle + 1 : particle + 2])
    if following in _ADDING or parse.words[particle] == "NO":
        return set()
    if (form == "if" and parse.relations[head] != "ccomp") or (form == "rather" and following != "than"):
        return set()
    if (form, following) == ("no", "longer") and parse.heads[head] >= 0:
        return {parse.heads[head] if head == particle + 1 else head}
    if parse.relations[head] in ("cc", "dep") and parse.tags[head] in ("CC", "IN"):
        return _next_member(parse, parse.heads[head], particle)
    if parse.relations[head] in ("amod", "advmod"):
        return set()
    if head > particle or (parse.tags[head][0] in "VM" and parse.relations[particle] != "cc"):
        return {head}
    return _next_member(parse, head, particle)


def _next_member(parse: Parse, head: int, after: int) -> set[int]:
    """As in "A but not B or C", where the particle hangs from A, or from a conjunction that does."""
    later = range(after + 1, len(parse.heads))
    members = [word for word in later if parse.heads[word] == head and parse.relations[word] in COORDINATING][:1]
    for word in later:
        if parse.heads[word] in members and parse.relations[word] == "conj":
            members.append(word)
    return set(members)


def _reported_as_denied(parse: Parse, forms: list[str], denied: set[int], word: int) -> bool:
    """As in "we did not detect binding" and "binding was not evident", but not in "it did not disrupt binding"."""
    if any(head == word and form in ("how", "why") for head, form in zip(parse.heads, forms, strict=True)):
        return False
    adjectives = {parse.heads[n]: forms[n] for n, relation in enumerate(parse.relations) if relation == "acomp"}
    while (head := parse.heads[word]) >= 0 and (parse.relations[word] in _ARGUMENTS or forms[word] in _LINKING):
        said = adjectives.get(head, forms[head])
        if not (_REPORTING.fullmatch(said) or _DENYING.fullmatch(said) or said in _LINKING):
            return False
        if head in denied:
            return True
        word = head
    return False
