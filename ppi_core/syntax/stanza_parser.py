"""Parsing with a real `stanza.Pipeline`, on our own words."""

from collections.abc import Sequence
from threading import Lock

import stanza
from stanza.pipeline.core import PipelineRequirementsException
from torch import Tensor

from ppi_core.bundle import StanzaSpec
from ppi_core.errors import InputError, SetupError
from ppi_core.networks.runtime import Runtime
from ppi_core.syntax.parse import Parse, phrases_of


class StanzaParser:
    def __init__(self, spec: StanzaSpec, runtime: Runtime) -> None:
        self._lock = Lock()  # Stanza does not say that a pipeline may be shared between threads.
        place = {"dir": spec.folder, "download_method": None} if spec.folder else {"download_method": "reuse_resources"}
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors="tokenize,pos,lemma,depparse,constituency",
                # Stanza has no biomedical constituency model.
                package=dict.fromkeys(("pos", "lemma", "depparse"), spec.package),
                tokenize_pretokenized=True,
                device=str(runtime.device),
                logging_level="ERROR",
                **place,
            )
        except PipelineRequirementsException as error:  # Stanza skips the models of a package that it does not know.
            raise _unknown_package(spec, "pos, lemma or depparse") from error
        except Exception as error:  # Stanza raises many unrelated types.
            raise _unavailable(spec, error) from error
        if missing := {"pos", "depparse", "constituency"} - set(self._pipeline.processors):
            raise _unknown_package(spec, min(missing))

    def parse(self, sentences: Sequence[Sequence[str]], features: Sequence[Tensor]) -> list[Parse]:
        try:
            return self._parse(sentences) if sentences else []
        except (AssertionError, RecursionError) as error:  # Stanza asserts when it has given up on a sentence.
            raise InputError(
                f"Stanza could not parse one of these sentences; the longest has {max(map(len, sentences)):,} words. "
                "Break it up with full stops, or use a bundle with the built-in parser."
            ) from error

    def _parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        with self._lock:
            parsed = self._pipeline([list(words) for words in sentences]).sentences
        return [
            Parse(
                words=tuple(words),
                universal_tags=tuple(word.upos for word in sentence.words),
                tags=tuple(word.xpos or word.upos for word in sentence.words),
                heads=tuple(word.head - 1 for word in sentence.words),
                relations=tuple(word.deprel for word in sentence.words),
                phrases=phrases_of(sentence.constituency),
            )
            for words, sentence in zip(sentences, parsed, strict=True)
        ]


def _unknown_package(spec: StanzaSpec, model: str) -> SetupError:
    return SetupError(f"Stanza has no {model} model for {spec.package}. Choose another --stanza-package.")


def _unavailable(spec: StanzaSpec, error: Exception) -> SetupError:
    failure, remedy = (
        (f"read from {spec.folder}", "Give --stanza-folder a folder that holds them and Stanza's resources.json")
        if spec.folder
        else ("downloaded", "Check the connection, or give --stanza-folder a folder that holds them")
    )
    return SetupError(f"Stanza's {spec.package} models could not be {failure} ({type(error).__name__}). {remedy}.")
