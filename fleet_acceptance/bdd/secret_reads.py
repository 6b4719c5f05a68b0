"""Notices each Secret that a user's step reads, so that its values are withheld from then on."""

import io
import json
import re
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import urllib3

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import redaction


def remember_all(answer: object) -> None:
    """Remembers every Secret in an answer: one Secret, a list of them, or a table."""
    if isinstance(answer, dict) and "metadata" in answer and "data" in answer:
        redaction.remember_secret(answer)
    elif isinstance(answer, dict | list):
        for inner in answer.values() if isinstance(answer, dict) else answer:
            remember_all(inner)


def noticing(api_client: Any) -> Any:
    """Returns `api_client`, which now remembers the Secrets in each answer that it gets."""
    pool = api_client.rest_client.pool_manager
    send = pool.request

    def request(method: str, url: str, **options: Any) -> Any:
        parts = urlsplit(url)
        path = unquote(parts.path)
        if not re.search(r"/v1(/watch)?(/namespaces/[^/]+)?/secrets(/|$)", path):
            return send(method, url, **options)
        asks_to_watch = parse_qs(parts.query).get("watch", ["false"])[0].lower()
        if "/v1/watch/" in path or asks_to_watch not in ("false", "0"):
            raise CannotJudge("A step cannot watch Secrets. List them in a `@check` instead.")
        response = send(method, url, **options)
        body = response.data
        if response.status < 300:
            try:
                remember_all(json.loads(body))
            except ValueError:
                raise CannotJudge("A step can read Secrets only as JSON.") from None
        return urllib3.HTTPResponse(
            io.BytesIO(body),
            headers={"Content-Type": response.headers.get("Content-Type", "")},
            status=response.status,
            reason=response.reason,
            preload_content=False,
        )

    pool.request = request
    return api_client
