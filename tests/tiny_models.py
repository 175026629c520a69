"""A real but tiny encoder, built from nothing, that stands in for the one that is downloaded."""

import string
from pathlib import Path

from benchmarks.stanza_models import quietly_seeded
from ppi_core.encoder_spec import EncoderSpec

ENCODER_WIDTH = 16
ENCODER_LAYERS = 3
ENCODER_POSITIONS = 36


def tiny_encoder_folder(folder: Path) -> Path:
    """An untrained BERT that reads a word letter by letter, the same on every call."""
    import transformers

    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=ENCODER_WIDTH,
        num_hidden_layers=ENCODER_LAYERS,
        num_attention_heads=2,
        intermediate_size=ENCODER_WIDTH,
        max_position_embeddings=ENCODER_POSITIONS,
        initializer_range=0.3,  # At BERT's own 0.02, context hardly moves a word's state.
    )
    with quietly_seeded():
        transformers.BertModel(config).save_pretrained(folder)
        transformers.BertTokenizer(vocab={piece: row for row, piece in enumerate(pieces)}).save_pretrained(folder)
    return folder


def tiny_encoder_spec(folder: Path) -> EncoderSpec:
    return EncoderSpec(str(folder), None, ((2,), (3,)))
