"""What the gate store reports, and where it differs from the store. `test_ordering.py` has what they share."""

import pytest

from rolloutgate.api.kinds import GATE
from rolloutgate.kube.gate_store import GateStore
from tests.kube.objects import body

NAME = ("shop", "a")


@pytest.fixture
def changes():
    """Each change that was reported, as the versions before and after."""
    return []


@pytest.fixture
def gates(changes):
    return GateStore(lambda _, before, after: changes.append((before and before.version, after and after.version)))


def test_each_change_is_reported_once(gates, changes):
    gates.put(GATE, body(1), witnessed=False)
    gates.put_reply(body(2), overwritten=gates.by_name[NAME])
    gates.put(GATE, body(2))
    gates.delete(GATE, body(3))
    gates.delete(GATE, body(3))
    assert changes == [(None, 1), (1, 2), (2, None)]


def test_a_gate_that_left_the_selector_can_come_back(gates, changes):
    gates.put(GATE, body(1))
    gates.delete(GATE, body(2))
    gates.put_reply(body(1))
    gates.put(GATE, body(3))
    assert changes == [(None, 1), (1, None), (None, 3)]


def test_a_late_event_of_leaving_the_selector_does_not_remove_a_gate_that_is_back(gates, changes):
    gates.put_reply(body(3))
    gates.delete(GATE, body(2))
    assert changes == [(None, 3)]


def test_a_gate_that_a_read_found_gone_is_not_brought_back_by_the_same_copy(gates, changes):
    gates.put(GATE, body(1))
    gates.forget(gates.by_name[NAME])
    gates.put(GATE, body(1))
    assert changes == [(None, 1), (1, None)]


def test_a_read_that_found_a_gate_gone_does_not_remove_a_newer_copy(gates):
    gates.put(GATE, body(1))
    held = gates.by_name[NAME]
    gates.put(GATE, body(2))
    gates.forget(held)
    assert gates.by_name[NAME].version == 2


def test_without_numbers_a_write_is_not_undone_by_the_event_that_came_before_it(gates):
    gates.put(GATE, body("z"))
    for version in "yx":
        gates.put_reply(body(version), overwritten=gates.by_name[NAME])
    gates.put(GATE, body("y"))
    assert gates.by_name[NAME].version == "x"
