"""Selectors are answered from an index, and a gate's work follows its distinct objects."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rolloutgate.api import kinds
from rolloutgate.api.kinds import Key
from rolloutgate.api.selectors import Requirement, Selector
from rolloutgate.judge.objects.snapshot import Access, Snapshot
from rolloutgate.judge.rules import examine
from tests.judge.objects import NAMESPACE, deployment, expect, resource
from tests.judge.replicas import ready
from tests.judge.scene import Scene, record_of

KEYS, VALUES = st.sampled_from("abc"), st.sampled_from(["", "1", "2"])
REQUIREMENTS = st.builds(Requirement, KEYS, st.sampled_from(["Exists", "DoesNotExist"])) | st.builds(
    Requirement, KEYS, st.sampled_from(["In", "NotIn"]), st.lists(VALUES, min_size=1, max_size=3).map(tuple)
)
SELECTORS = st.builds(
    Selector, st.dictionaries(KEYS, VALUES, max_size=2), st.lists(REQUIREMENTS, max_size=3).map(tuple)
)
# An object's number, and its new labels, or None for its deletion.
CHANGES = st.tuples(st.integers(0, 30), st.none() | st.dictionaries(KEYS, VALUES))


def labelled(name, labels):
    body = resource("v1", "Service", name)
    body["metadata"]["labels"] = labels
    return record_of(body)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(CHANGES, max_size=40), SELECTORS, st.dictionaries(KEYS, VALUES))
def test_the_index_agrees_with_testing_each_object(changes, selector, common):
    held = {f"same-{number}": common for number in range(25)}
    snapshot = Snapshot(labelled(*each) for each in held.items())
    for number, labels in changes:
        name = f"object-{number}"
        if labels is not None:
            held[name] = labels
            snapshot.add(labelled(name, labels))
        elif held.pop(name, None) is not None:
            snapshot.remove(Key(kinds.SERVICE, NAMESPACE, name))
        wanted = {name for name, labels in held.items() if selector.matches(labels)}
        assert snapshot.select_names(kinds.SERVICE, NAMESPACE, selector) == wanted


def lacking(number, **fields):
    """A selector unlike any other, which matches everything."""
    requirement = {"key": f"absent-{number}", "operator": "DoesNotExist"}
    return {"kind": "Deployment", "selector": {"matchExpressions": [requirement]}, **fields}


def test_more_selectors_on_the_same_objects_examine_nothing_more(monkeypatch):
    objects = [body for name in "abc" for body in deployment(ready(), name=name)]
    examined, original = [], examine.examine
    monkeypatch.setattr(examine, "examine", lambda *args, **more: examined.append(1) or original(*args, **more))
    counts = []
    for selectors in (1, 50):
        scene = Scene(objects, *map(lacking, range(selectors)))
        assert (scene.verdict, len(scene.status.targets)) == ("Passed/RolloutComplete", 3)
        counts.append(len(examined))
        examined.clear()
    assert counts[0] == counts[1] > 0


def test_an_overlapping_selector_with_other_settings_still_counts():
    objects = deployment(ready())
    assert Scene(objects, lacking(0), lacking(1), lacking(2, expect=expect(3))).verdict == "Progressing/AwaitingRelease"
    assert Scene(objects, lacking(0), lacking(1, minMatches=2)).verdict == "Progressing/NotFound"


def test_each_selectors_settings_are_kept_while_its_kind_cannot_be_read():
    def entry(**fields):
        return {"kind": "Service", "selector": {}, **fields}

    of_web = {"labels": {"kubernetes.io/service-name": "web"}}
    endpoints = resource("discovery.k8s.io/v1", "EndpointSlice", "web", metadata=of_web, endpoints=[{}])
    scene = Scene([resource("v1", "Service", "web", spec={"clusterIP": "None"}), endpoints], entry())
    scene.access(EndpointSlice=Access.FORBIDDEN)
    expecting = entry(requireEndpoints=True, expect={"labels": {"release": "2"}})
    scene.edit(entry(), entry(requireEndpoints=True), expecting)
    assert scene.verdict == "Progressing/AwaitingRelease"
