"""The Procfile under honcho, on PostgreSQL and with sign-in. Every process starts on an empty disk of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.browser import environment, free_port, listening, running
from db.bundles import active_id
from db.store import Store
from ppi_core.bundle import Bundle
from tests.db.bench import contents
from tests.made_up import NOVEL, TEMPLATES, corpus_xml, pmids

ROOT = Path(__file__).parents[3]


@contextmanager
def deployment(settings, port, disks, log):
    def process(name):
        (disk := disks / name).mkdir(parents=True)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        machine = {"HOST": "127.0.0.1", "PORT": str(port), "PATH": path, "PYTHONPATH": str(ROOT), "TMPDIR": str(disk)}
        command = [sys.executable, "-m", "honcho", "start", "--procfile", str(ROOT / "Procfile"), name]
        variables = environment(disk / "data", settings | machine)
        return {"args": command, "cwd": disk, "env": variables, "stdout": output, "stderr": output}

    with log.open("ab") as output:
        subprocess.run(**process("release"), check=True)
        with running(**process("worker")), listening(port, **process("web")):
            yield


def test_labels_and_a_promoted_bundle_outlive_every_disk(new_tab, postgres, sign_in_settings, tmp_path):
    port, log = free_port(), tmp_path / "log"
    settings = sign_in_settings(port) | {"DATABASE_URL": postgres.new_database()}
    admin, curator, later = (new_tab(settings["PPI_URL"]) for _ in range(3))

    with deployment(settings, port, tmp_path / "first", log):
        curator.sign_in("curator")
        papers = pmids(15, held_out=False) + pmids(5, held_out=True)
        curator.import_file("labelled.xml", corpus_xml(papers, templates=TEMPLATES[:3] + NOVEL))
        curator.sees("Papers: 20 new.")
        curator.paste("MDM2 and TP53 were glimpsed in the gel.")
        expect(curator.page.locator(".model.own")).to_contain_text("no")
        curator.button("Interacts").click()
        curator.sees("Saved:")
        labelled = curator.page.url.rpartition("/")[2]

        admin.sign_in("admin")
        admin.visit("train")
        admin.sees("121 settled pairs")
        admin.button("Retrain").click()
        admin.button("Promote version 1").click()
        admin.sees("Papers rescored: 21")
        for tab in (admin, curator):
            tab.page.goto("about:blank")

    with deployment(settings, port, tmp_path / "second", log):
        later.sign_in("admin")
        later.visit("train")
        later.sees("121 settled pairs")
        later.sees("The active bundle is version 1")
        later.visit(labelled)
        expect(later.pair).to_contain_text("ben@lab.example: interacts")

        # The web process and then the worker judge new text with version 1. The shipped bundle says no to this.
        later.paste("BRCA1 and BARD1 were glimpsed in the gel.")
        expect(later.page.locator(".model.own")).to_contain_text("yes")
        later.import_file("new.txt", b"GRB2 and SOS1 were glimpsed in the gel.")
        expect(later.job).to_contain_text("Papers: 1 new.")
        store = Store(settings["DATABASE_URL"])
        newest = max(contents(store, "predictions")["predictions"], key=lambda prediction: prediction.id)
        assert newest.bundle == active_id(store) != Bundle.open().id

        later.visit("settings")
        later.sees("It is at postgresql://127.0.0.1")
        shown = later.page.content()
        later.page.goto("about:blank")

    said = log.read_text()
    assert "PPI Curator is at" in said
    assert "Traceback" not in said
    for secret in (postgres.password, settings["PPI_OIDC_CLIENT_SECRET"], settings["PPI_COOKIE_SECRET"]):
        assert secret not in shown + said
