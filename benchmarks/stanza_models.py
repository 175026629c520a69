"""Stanza models that its own trainers fit to five sentences: tiny for the tests, or full-size to be timed."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

# Each sentence's constituency tree, then each word's head (from 1) and relation.
TREEBANK = (
    ("(S (NP (NN LEC)) (VP (VBZ binds) (NP (NN CCR1))) (. .))", "2:nsubj 0:root 2:obj 2:punct"),
    (
        "(S (NP (NN Ras)) (VP (VBZ interacts) (PP (IN with) (NP (NN Raf)))) (. .))",
        "2:nsubj 0:root 4:case 2:obl 2:punct",
    ),
    (
        "(S (NP (DT The) (NN kinase)) (VP (VBZ activates) (NP (NN p53) (CC and) (NN Mdm2))) (. .))",
        "2:det 3:nsubj 0:root 3:obj 6:cc 4:conj 3:punct",
    ),
    ("(NP (NN Binding) (PP (IN of) (NP (NN Ras))))", "0:root 3:case 1:nmod"),
    ("(NP (NN Results))", "0:root"),
)
_UNIVERSAL = {"NN": "NOUN", "VBZ": "VERB", "IN": "ADP", "DT": "DET", "CC": "CCONJ", ".": "PUNCT"}
_STEPS = 40


def stanza_folder(folder: Path, *, tiny: bool = True) -> Path:
    """A model folder for `StanzaSpec(folder=...)`, trained on `TREEBANK` by Stanza's own trainers.

    Its resources.json has the layout and the package names of Stanza's English one.
    """
    from stanza.models import lemmatizer, parser, tagger

    packages = {
        "default": {"tokenize": "combined", "constituency": "ptb3-revised_charlm"},
        "craft": dict.fromkeys(("pos", "lemma", "depparse"), "craft_nocharlm"),
    }
    chosen = {**packages["default"], **packages["craft"], "pretrain": "biomed"}
    paths = {processor: folder / "en" / processor / f"{name}.pt" for processor, name in chosen.items()}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    paths["tokenize"].touch()  # Never read, since the words are given.

    with TemporaryDirectory() as scratch, quietly_seeded():
        data = Path(scratch, "train.conllu")
        data.write_text(conllu_of_treebank())
        _save_vectors(paths["pretrain"], 16 if tiny else 100)

        def options(processor: str, flags: str) -> list[str]:
            files = ["--train_file", data, "--eval_file", data, "--output_file", Path(scratch, "output.conllu")]
            files += ["--save_dir", paths[processor].parent, "--save_name", paths[processor].name]
            files += [] if processor == "lemma" else ["--wordvec_pretrain_file", paths["pretrain"]]
            return [*map(str, files), "--shorthand", "en_tiny", "--cpu", *flags.split()]

        small = "--hidden_dim 32 --deep_biaff_hidden_dim 16 --num_layers 1 --word_emb_dim 16 --tag_emb_dim 8 --no_char"
        sizes = {
            "pos": f"{small} --transformed_dim 16 --composite_deep_biaff_hidden_dim 8 --lr 0.02",
            "depparse": f"{small} --transformed_dim 16 --deep_biaff_output_dim 16 --lr 0.02",
        }
        training = (
            "--lang en --word_cutoff 1 --dropout 0 --word_dropout 0 --augment_nopunct 0 --optim adam "
            f"--no_second_optim --max_steps {_STEPS} --eval_interval {_STEPS}"
        )
        tagger.main(options("pos", f"{sizes['pos'] * tiny} {training} --fix_eval_interval"))
        lemmatizer.main(options("lemma", "--dict_only"))
        parser.main(options("depparse", f"{sizes['depparse'] * tiny} {training} --no_checkpoint"))
        _train_constituency(paths["constituency"], paths["pretrain"], tiny=tiny)

    needs_vectors = {"dependencies": [{"model": "pretrain", "package": chosen["pretrain"]}]}
    english = {
        processor: {name: needs_vectors if processor in ("pos", "depparse", "constituency") else {}}
        for processor, name in chosen.items()
    }
    (folder / "resources.json").write_text(
        json.dumps({"en": {"lang_name": "English", "packages": packages, **english}})
    )
    return folder


@contextmanager
def quietly_seeded() -> Iterator[None]:
    """Leaves torch's random state, the log and the standard streams as they were."""
    log = logging.getLogger("stanza")
    level = log.level  # Stanza's trainers lower it.
    logging.disable(logging.WARNING)
    try:
        with torch.random.fork_rng([]), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            torch.manual_seed(0)
            yield
    finally:
        logging.disable(logging.NOTSET)
        log.setLevel(level)


def _trees() -> list:
    from stanza.models.constituency.tree_reader import read_trees

    return read_trees("\n".join(f"(ROOT {tree})" for tree, _ in TREEBANK))


def conllu_of_treebank() -> str:
    lines = []
    for tree, (_, arcs) in zip(_trees(), TREEBANK, strict=True):
        for number, (node, arc) in enumerate(zip(tree.yield_preterminals(), arcs.split(), strict=True), 1):
            word, tag = node.children[0].label, node.label
            lines.append(
                "\t".join([str(number), word, word.lower(), _UNIVERSAL[tag], tag, "_", *arc.split(":"), "_\t_"])
            )
        lines.append("")
    return "\n".join(lines) + "\n"


def _save_vectors(path: Path, width: int) -> None:
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    vocab = PretrainedWordVocab(sorted({word.lower() for tree in _trees() for word in tree.leaf_labels()}), lower=True)
    Pretrain(vocab=vocab, emb=torch.randn(len(vocab), width)).save(str(path))


def _train_constituency(path: Path, vectors: Path, *, tiny: bool) -> None:
    """Stanza's training loop, less its scoring, which needs CoreNLP."""
    from stanza.models import constituency_parser
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.constituency import parser_training

    small = (
        "--hidden_size 16 --num_lstm_layers 1 --num_output_layers 2 --tag_embedding_dim 8 --delta_embedding_dim 8 "
        "--transition_embedding_dim 8 --transition_hidden_size 8 --learning_rate 0.02"
    )
    flags = (
        f"{small * tiny} --shorthand en_tiny --cpu --seed 0 --no_retag --no_multistage --no_checkpoint --optim adamw "
        "--learning_rate_warmup 0 --word_dropout 0 --predict_dropout 0 --lstm_input_dropout 0 --oracle_frequency 0 "
        "--oracle_forced_errors 0 --rare_word_unknown_frequency 0 --tag_unknown_frequency 0"
    )
    options = constituency_parser.parse_args(["--wordvec_pretrain_file", str(vectors), *flags.split()])
    trees = _trees()
    trainer, sequences, _, _ = parser_training.build_trainer(options, trees, trees, [], FoundationCache(), None)
    targets = {transition: torch.tensor([row]) for row, transition in enumerate(trainer.transitions)}
    loss, data = torch.nn.CrossEntropyLoss(reduction="sum"), parser_training.compose_train_data(trees, sequences)
    trainer.train()
    for epoch in range(_STEPS):
        parser_training.train_model_one_epoch(epoch, trainer, targets, lambda x: x, loss, data, None, options)
    trainer.save(str(path), save_optimizer=False)
