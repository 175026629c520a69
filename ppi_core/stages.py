"""A bundle's stages, each loaded when it is first needed."""

from dataclasses import dataclass
from functools import cached_property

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


@dataclass(frozen=True)
class Stages:
    bundle: Bundle
    runtime: Runtime
    engine: Engine

    @cached_property
    def encoder(self) -> Encoder:
        manifest = self.bundle.manifest
        if not (self.runtime.int8 and ENCODER_RANGES in manifest.files):
            return Encoder.load(manifest.encoder, self.runtime)
        from ppi_core.encoding.int8_bert import Int8Bert

        bert = Int8Bert(manifest.encoder, self.bundle.folder / ENCODER_RANGES, manifest.files[ENCODER_RANGES])
        return Encoder(manifest.encoder, bert, self.runtime)

    @cached_property
    def pair_encoder(self) -> Encoder:
        manifest = self.bundle.manifest
        if manifest.pair_encoder == manifest.encoder and TUNED_ENCODER not in manifest.files:
            return self.encoder
        encoder = Encoder.load(manifest.pair_encoder, self.runtime)
        if TUNED_ENCODER in manifest.files:
            encoder.use_weights(load_file(self.bundle.folder / TUNED_ENCODER), manifest.files[TUNED_ENCODER])
        return encoder

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(load_network(TaggerNetwork, TaggerConfig, self.bundle.folder, "tagger"), self.runtime)

    @cached_property
    def parser(self) -> Parser:
        if isinstance(spec := self.bundle.manifest.parser, StanzaSpec):
            from ppi_core.syntax.stanza_parser import StanzaParser

            return StanzaParser(spec, self.runtime)
        return BuiltinParser(load_network(ParserNetwork, ParserConfig, self.bundle.folder, "parser"), self.runtime)

    @cached_property
    def panel(self) -> Panel:
        panel = load_network(Panel, PanelConfig, self.bundle.folder, "pairs").to(self.runtime.device)
        panel.engine = self.engine
        return panel

    @cached_property
    def hvs(self) -> RerankedParser:
        return RerankedParser.load(self.bundle.folder)
