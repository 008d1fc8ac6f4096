import pytest

from rolloutgate.api import messages
from rolloutgate.api.messages import MessageFacts
from rolloutgate.api.reasons import Reason

QUOTA = Reason.FAILED_CREATE


@pytest.mark.parametrize(
    ("written", "stored", "facts"),
    [
        (messages.missed_deadline(90, QUOTA, "x"), "not done within 90s (FailedCreate): x", MessageFacts(QUOTA)),
        (messages.missed_progress_deadline(5, QUOTA, "x"), "no progress for 5s (FailedCreate): x", MessageFacts(QUOTA)),
        (
            messages.missed_own_deadline(QUOTA, "x"),
            "it exceeded its own progressDeadlineSeconds (FailedCreate): x",
            MessageFacts(QUOTA, own_deadline=True),
        ),
        (messages.scaled_to_zero("x"), "it was scaled to zero while failing: x", MessageFacts(scaled_to_zero=True)),
        (
            messages.scaled_to_zero(messages.missed_deadline(9, QUOTA, "x")),
            "it was scaled to zero while failing: not done within 9s (FailedCreate): x",
            MessageFacts(QUOTA, scaled_to_zero=True),
        ),
        (messages.selects_no_pod("app=a"), "its selector app=a matches no pod", MessageFacts(selects_no_pod=True)),
    ],
)
def test_the_stored_wording_stays_and_gives_its_facts_back(written, stored, facts):
    assert written == stored
    assert messages.facts_of(stored) == facts


@pytest.mark.parametrize(
    "message",
    [
        "",
        "its Ready condition says: no progress for 5s (FailedCreate): x",
        "its Ready condition says: it was scaled to zero while failing: x",
        "it matches no pod that is ready",
    ],
)
def test_another_program_s_words_carry_no_fact(message):
    assert messages.facts_of(message) == MessageFacts()


def test_a_reason_of_a_later_version_is_read_too():
    assert messages.facts_of("no progress for 5s (SomethingNew): x").waiting_reason == "SomethingNew"


def test_the_pointer_to_explain_can_be_taken_off():
    assert messages.without_see_explain("It crashed." + messages.see_explain("shop", "prod")) == "It crashed."


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        (messages.invalid_target(12, "no such kind"), (12, "no such kind")),
        ("see spec.targets[1]: x", (None, "see spec.targets[1]: x")),
    ],
)
def test_an_invalid_target_is_found_by_its_index(message, parts):
    assert messages.split_invalid_target(message) == parts
