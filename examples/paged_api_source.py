#!/usr/bin/env python3
"""A source for `gsbench crawl` that reads a paged JSON API. Copy it, and adapt `fetch_page`.

    gsbench crawl scout --start alice --queries 5000 -o crawl \\
        --source 'python3 paged_api_source.py https://api.example.org/users/{id}/friends'

A page is {"ids": [...], "next_cursor": "..."}, and the last one has no cursor. A token in the
environment variable API_TOKEN is sent as a bearer token.
"""

from __future__ import annotations

import json
import os
import sys
from dataclasses import dataclass, field
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

SECONDS_TO_RETRY = 60  # unless the server says
TOKEN = os.environ.get("API_TOKEN", "").strip()


@dataclass
class Listing:
    """One node's pages so far. It outlasts a retry, so that no page is fetched twice."""

    node: str
    ids: list[str] = field(default_factory=list)
    cursor: str | None = None


def fetch_page(address: str, node: str, cursor: str | None) -> tuple[list[str], str | None]:
    """The ids on one page, and the cursor of the next."""
    address = address.replace("{id}", quote(node, safe=""))
    if cursor:
        address += ("&" if "?" in address else "?") + urlencode({"cursor": cursor})
    request = Request(address, headers={"Accept": "application/json"})
    if TOKEN:  # unredirected, so that no other host is sent it
        request.add_unredirected_header("Authorization", f"Bearer {TOKEN}")
    with urlopen(request, timeout=60) as response:
        page = json.load(response)
    if not isinstance(page["ids"], list) or any(type(i) not in (str, int) for i in page["ids"]):
        raise ValueError("ids is not a list of strings or whole numbers")
    if cursor and page.get("next_cursor") == cursor:
        raise ValueError("a page names itself as the next")
    return [str(each) for each in page["ids"]], page.get("next_cursor")


def refusal(error: HTTPError, listing: Listing) -> list[str]:
    """`private` is stored for good, so it is said only where nothing suggests another cause."""
    wait = error.headers.get("Retry-After", "")
    is_spent = error.code == 403 and error.headers.get("X-RateLimit-Remaining") == "0"
    if wait or is_spent or error.code in (429, 502, 503, 504):
        return ["retry", wait if wait.isdigit() else str(SECONDS_TO_RETRY)]
    if error.code in (403, 404, 410) and not listing.cursor:
        return ["private"]
    return ["error", f"HTTP status {error.code}"]


def answer(address: str, listing: Listing) -> list[str]:
    """The fields of the line to send. Never a part of the neighbours: gsbench keeps each reply."""
    try:
        while True:
            ids, listing.cursor = fetch_page(address, listing.node, listing.cursor)
            listing.ids += ids
            if not listing.cursor:
                break
    except HTTPError as error:
        return refusal(error, listing)
    except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
        return ["error", " ".join(f"{type(error).__name__}: {error}".split())]
    if any(mark in each for each in listing.ids for mark in "\t\r\n"):
        return ["error", "an id holds a tab or a line break"]
    return ["ok", *listing.ids]


def main() -> None:
    if len(sys.argv) != 2 or "{id}" not in sys.argv[1]:
        sys.exit("usage: paged_api_source.py ADDRESS, with {id} where the node's id goes")
    if not (TOKEN.isascii() and TOKEN.isprintable()):  # the HTTP library would quote it
        sys.exit("API_TOKEN holds a character that a header cannot")
    listing = Listing("")
    for line in sys.stdin.buffer:
        node = line.decode().rstrip("\n")
        if node != listing.node:
            listing = Listing(node)
        sys.stdout.buffer.write("\t".join(answer(sys.argv[1], listing)).encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
