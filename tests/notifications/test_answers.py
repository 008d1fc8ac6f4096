"""What each answer of a destination means."""

from datetime import UTC, datetime

import pytest

from rolloutgate.api.config import DestinationType
from rolloutgate.releases.notifications.answers import read_answer

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)
SPENT = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(NOW.timestamp()) + 90)}


@pytest.mark.parametrize(
    ("kind", "status", "headers", "text", "result", "pause"),
    [
        ("webhook", 204, {}, "", "DELIVERED", 0),
        ("webhook", 503, {"Retry-After": "7"}, "", "REFUSED", 7),
        ("webhook", 429, {"Retry-After": "Sun, 01 Mar 2026 12:02:00 GMT"}, "", "REFUSED", 120),
        ("webhook", 429, {"Retry-After": "Sun, 01 Mar 2026 11:00:00 GMT"}, "", "REFUSED", 0),
        ("webhook", 429, {"Retry-After": "9" * 400}, "", "REFUSED", 3600),
        ("webhook", 429, {"Retry-After": "soon"}, "", "REFUSED", 0),
        ("webhook", 401, {}, "", "REFUSED", 0),
        ("webhook", 404, {}, "", "REFUSED", 0),
        ("webhook", 410, {}, "", "REJECTED", 0),
        ("webhook", 599, {}, "", "REFUSED", 0),
        ("webhook", 200, {}, "Microsoft Teams endpoint returned HTTP error 429", "DELIVERED", 0),
        ("teams", 200, {}, "Microsoft Teams endpoint returned HTTP error 429 with", "REFUSED", 0),
        ("teams", 200, {}, "Failed: Microsoft Teams endpoint returned HTTP error 413", "REJECTED", 0),
        ("teams", 202, {}, "", "DELIVERED", 0),
        ("slack", 400, {}, "invalid_payload", "REJECTED", 0),
        ("slack", 410, {}, "channel_is_archived", "REJECTED", 0),
        ("slack", 500, {}, "rollup_error", "REFUSED", 0),
        ("github", 422, {}, "No commit found for SHA", "REJECTED", 0),
        ("github", 403, SPENT, "API rate limit exceeded", "REFUSED", 90),
        ("github", 403, {**SPENT, "Retry-After": "5"}, "", "REFUSED", 5),
        ("github", 403, {}, "You have exceeded a secondary rate limit", "REFUSED", 60),
        ("github", 403, {}, "Resource not accessible by integration", "REFUSED", 0),
        ("gitlab", 400, {}, "Cannot transition status via :run from :running", "DELIVERED", 0),
        ("gitlab", 400, {}, "has already been taken", "REJECTED", 0),
        ("gitlab", 409, {}, "Another update to this commit status is in progress", "REFUSED", 0),
    ],
)
def test_an_answer(kind, status, headers, text, result, pause):
    answer = read_answer(DestinationType(kind), status, headers, text, (), NOW)
    assert (answer.result.name, answer.pause) == (result, pause)


@pytest.mark.parametrize(
    ("kind", "text", "shown"), [("slack", "no_service", True), ("slack", "<html>", False), ("webhook", "x", False)]
)
def test_only_a_services_own_error_is_repeated(kind, text, shown):
    assert (text in read_answer(DestinationType(kind), 500, {}, text, (), NOW).why.partition("Error")[2]) is shown
