"""A bundle's stages, each loaded when it is first needed."""

from dataclasses import dataclass
from functools import cached_property
from threading import RLock
from typing import Any, TypeVar, cast

from safetensors.torch import load_file

from ppi_core.bundle import ENCODER_RANGES, TUNED_ENCODER, Bundle, StanzaSpec
from ppi_core.encoder import Encoder
from ppi_core.hvs.reranked import RerankedParser
from ppi_core.networks.runtime import Runtime
from ppi_core.networks.weights import load_network
from ppi_core.pairs.engine import Engine
from ppi_core.pairs.panel import Panel, PanelConfig
from ppi_core.syntax.builtin_parser import BuiltinParser
from ppi_core.syntax.network import ParserConfig, ParserNetwork
from ppi_core.syntax.parse import Parser
from ppi_core.tagger.network import TaggerConfig, TaggerNetwork
from ppi_core.tagger.tagger import Tagger

Stage = TypeVar("Stage")
_loading = RLock()


class _LoadedOnce(cached_property[Stage]):
    """Even when several threads ask for it together."""

    def __get__(self, instance: Any, owner: Any = None) -> Stage:  # type: ignore[override]
        with _loading:
            return cast(Stage, super().__get__(instance, owner))


@dataclass(frozen=True)
class Stages:
    bundle: Bundle
    runtime: Runtime
    engine: Engine

    @_LoadedOnce
    def encoder(self) -> Encoder:
        manifest = self.bundle.manifest
        if not (self.runtime.int8 and ENCODER_RANGES in manifest.files):
            return Encoder.load(manifest.encoder, self.runtime)
        from ppi_core.encoding.int8_bert import Int8Bert

        bert = Int8Bert(manifest.encoder, self.bundle.folder / ENCODER_RANGES, manifest.files[ENCODER_RANGES])
        return Encoder(manifest.encoder, bert, self.runtime)

    @_LoadedOnce
    def pair_encoder(self) -> Encoder:
        manifest = self.bundle.manifest
        if manifest.pair_encoder == manifest.encoder and TUNED_ENCODER not in manifest.files:
            return self.encoder
        encoder = Encoder.load(manifest.pair_encoder, self.runtime)
        if TUNED_ENCODER in manifest.files:
            encoder.use_weights(load_file(self.bundle.folder / TUNED_ENCODER), manifest.files[TUNED_ENCODER])
        return encoder

    @_LoadedOnce
    def tagger(self) -> Tagger:
        return Tagger(load_network(TaggerNetwork, TaggerConfig, self.bundle.folder, "tagger"), self.runtime)

    @_LoadedOnce
    def parser(self) -> Parser:
        if isinstance(spec := self.bundle.manifest.parser, StanzaSpec):
            from ppi_core.syntax.stanza_parser import StanzaParser

            return StanzaParser(spec, self.runtime)
        return BuiltinParser(load_network(ParserNetwork, ParserConfig, self.bundle.folder, "parser"), self.runtime)

    @_LoadedOnce
    def panel(self) -> Panel:
        panel = load_network(Panel, PanelConfig, self.bundle.folder, "pairs").to(self.runtime.device)
        panel.engine = self.engine
        return panel

    @_LoadedOnce
    def hvs(self) -> RerankedParser:
        return RerankedParser.load(self.bundle.folder)
