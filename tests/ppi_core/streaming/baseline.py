"""PubMed's XML about proteins that the tiny bundle knows, and a run over it in a process of its own."""

import random
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import partial

from benchmarks.browser import PPI
from tests.made_up import TEMPLATES, pmids

PAPERS = pmids(60)
CHUNK = 20  # Three papers, so chunks end within files and cross from one to the next.


def article(pmid, abstract=None):
    rng = random.Random(pmid)
    names = [f"{stem}{rng.randrange(1, 99)}" for stem in ("RAB", "CDK", "SNX", "KIF", "USP")]
    abstract = abstract or " ".join(template.format(*rng.sample(names, 3)) for template, _ in TEMPLATES)
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Title.</ArticleTitle><Abstract>"
        f"<AbstractText>{abstract}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n"
    )


def baseline_file(papers, abstracts=None):
    articles = "".join(article(pmid, (abstracts or {}).get(pmid)) for pmid in papers)
    return f"<PubmedArticleSet>\n{articles}</PubmedArticleSet>".encode()


@contextmanager
def running(inputs, output, bundle, *options):
    command = [*PPI, "extract", inputs, "--output", output, "--bundle", bundle, "--chunk", str(CHUNK), *options]
    # A test run in the background would pass on its deafness to Ctrl-C.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=hear
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def checkpoint_of(output):
    return output.with_name(f".{output.name}.unfinished") / "checkpoint.json"


def wait_for_a_checkpoint(output, process):
    """One that is newer than any before the call."""

    def saved():
        return checkpoint_of(output).exists() and checkpoint_of(output).read_bytes()

    before, deadline = saved(), time.monotonic() + 180
    while saved() == before:
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.002)
