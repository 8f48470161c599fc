"""The real networks of the comparisons and of scout's fit, by their names in GSBENCH_DATA."""

import os
import sys
from pathlib import Path
from typing import Optional

FITTED = ["CA-CondMat.txt.gz", "NDwww.zip", "PP-Pathways_ppi.gr.gz", "amazonCD.zip",
          "ca-GrQc.txt.gz", "email-Enron.txt.gz", "facebook_edges.csv.gz", "github_edges.csv.gz",
          "grad_edges.gz", "p2p-Gnutella31.txt.gz", "power.graph.gz", "retweet-digraph.edges.gz",
          "rice-facebook-undergrads-links.txt.gz", "road-usroads.mtx.gz",
          "soc-Slashdot0902.txt.gz", "wiki-Vote.txt.gz"]

LEFT_OUT = ["PGPgiantcompo.graph.gz", "as-caida20071105.txt.gz", "ca-HepTh.txt.gz",
            "deezer_edges.csv.gz", "socfb-MIT.mtx.gz", "twitter_ow.csv.gz"]

# Fitted with less weight, and not in the comparison.
SMALL = ["cora.edges", "polblogs.gml.zip", "socfb-Reed98.mtx", "soc-hamsterster.edges",
         "soc-sign-bitcoinalpha.csv.gz", "email-Eu-core.txt", "DD21.mtx", "rome99.gr",
         "email-dnc.zip", "out.moreno_propro_propro.txt", "out.moreno_crime_crime",
         "road-euroroad.mtx", "fb-pages-food.edges", "asoiaf-all-edges.gephi.csv"]


def search(name: str) -> Optional[Path]:
    for folder in filter(None, os.environ.get("GSBENCH_DATA", "").split(":")):
        if Path(folder, name).exists():
            return Path(folder, name).resolve()
    return None


def find(name: str) -> Path:
    return search(name) or sys.exit(f"{name} is in no folder of GSBENCH_DATA")
