"""The oidc auth-provider: an ID token in the kubeconfig, which is refreshed at its issuer when it expires."""

import base64
import json
import logging
import math
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import yaml
from yarl import URL

from rolloutgate.api.text import clip
from rolloutgate.kube.errors import UnreachableError
from rolloutgate.kube.kubeconfig.proxies import basic_authorization, choose_proxy
from rolloutgate.kube.kubeconfig.tls import TlsSettings, read_pem
from rolloutgate.kube.routes import Route

# A token that expires sooner than this might not last the request.
_MARGIN_SECONDS = 10
_REQUEST_SECONDS = 30
_TEXT = "tag:yaml.org,2002:str"

logger = logging.getLogger(__name__)


def seconds_left(id_token: str) -> float:
    """How long the token can still be used. Raises ValueError."""
    if not id_token:
        return 0
    try:
        _, claims, _ = id_token.split(".")
        expiry = json.loads(base64.urlsafe_b64decode(claims + "==")).get("exp", math.inf)
        return float(expiry) - time.time() - _MARGIN_SECONDS
    except (ValueError, TypeError, AttributeError, OverflowError):
        raise ValueError("the oidc id-token is not a JSON Web Token") from None


async def refresh(config: Mapping[str, str]) -> dict[str, str]:
    """The id-token and refresh-token to use from now on. Raises OSError, ValueError or UnreachableError."""
    for name in ("refresh-token", "idp-issuer-url", "client-id"):
        if not config.get(name):
            raise ValueError(f"the oidc id-token is missing or has expired, and there is no {name} to renew it with")
    field = "idp-certificate-authority"
    tls = TlsSettings(read_pem(config.get(f"{field}-data", ""), config.get(field, ""), field))
    issuer, client, secret = config["idp-issuer-url"].rstrip("/"), config["client-id"], config.get("client-secret", "")
    form = {"grant_type": "refresh_token", "refresh_token": config["refresh-token"]}
    try:
        _, discovery = await _ask("GET", f"{issuer}/.well-known/openid-configuration", tls)
        if not isinstance(endpoint := discovery.get("token_endpoint"), str):
            raise ValueError("it names no token_endpoint")
        header = {"Authorization": basic_authorization(client, secret)}
        status, answer = await _ask("POST", endpoint, tls, data=form, headers=header)
        if status in (400, 401):
            # Some issuers take the client's name and secret only in the form.
            form |= {"client_id": client, **({"client_secret": secret} if secret else {})}
            status, answer = await _ask("POST", endpoint, tls, data=form)
        if status != 200 or not answer.get("id_token"):
            raise ValueError(f"it gave no id_token: {answer.get('error') or status}")
    except (aiohttp.ClientError, OSError, ValueError) as error:
        why = clip(str(error)) or "no answer in time"
        raise UnreachableError(f"cannot refresh the oidc id-token at {clip(issuer)}: {why}") from None
    return {
        "id-token": str(answer["id_token"]),
        "refresh-token": str(answer.get("refresh_token") or form["refresh_token"]),
    }


async def _ask(method: str, address: str, tls: TlsSettings, **options: Any) -> tuple[int, dict[str, Any]]:
    url = URL(address)
    route, context = Route(choose_proxy(url, "", os.environ)), tls.context()

    async def send(request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        return await route.send(request, handler, context)

    timeout = aiohttp.ClientTimeout(total=_REQUEST_SECONDS)
    async with route.session(middlewares=[send], timeout=timeout) as session:
        response = await session.request(method, url, **options)
        with suppress(ValueError):
            if isinstance(body := json.loads(await response.read()), dict):
                return response.status, body
        return response.status, {}


def save(file: Path, user_name: str, tokens: Mapping[str, str]) -> None:
    """Writes refreshed tokens back, as kubectl does. Many issuers accept each refresh-token only once."""
    lock = file.with_name(f"{file.name}.lock")
    try:
        # kubectl takes the same lock.
        lock.touch(exist_ok=False)
        try:
            document, *rest = yaml.compose_all(file.read_bytes(), yaml.SafeLoader)
            user = next(each for each in _child(document, "users").value if _child(each, "name").value == user_name)
            config = _child(_child(_child(user, "user"), "auth-provider"), "config")
            config.value = [(key, value) for key, value in config.value if key.value not in tokens]
            config.value += [(_quoted(key), _quoted(value)) for key, value in tokens.items()]
            _replace(file, yaml.serialize_all([document, *rest], encoding="utf-8", allow_unicode=True, width=2**30))
        finally:
            lock.unlink()
    except (OSError, yaml.YAMLError, StopIteration, TypeError, ValueError, AttributeError) as error:
        why = error.strerror if isinstance(error, OSError) else "the user's entry was not found"
        logger.warning("Cannot save the refreshed oidc tokens in %s: %s", file, why)


def _replace(file: Path, content: bytes) -> None:
    """A write that fails midway, as on a full disk, leaves the file as it was."""
    file = file.resolve()
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        new = Path(folder, file.name)
        new.write_bytes(content)
        shutil.copymode(file, new)
        new.replace(file)


def _child(node: yaml.Node, name: str) -> Any:
    return next(value for key, value in node.value if key.value == name)


def _quoted(text: str) -> yaml.ScalarNode:
    """Double quotes keep a kubeconfig that is JSON valid."""
    return yaml.ScalarNode(_TEXT, text, style='"')
