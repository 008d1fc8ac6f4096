"""`expect`, and how images compare."""

import pytest

from rolloutgate.judge.objects.images import meets
from tests.judge.objects import WIDGET, condition, deployment, expect, pod, resource, target, template, widget
from tests.judge.replicas import crashing, ready
from tests.judge.scene import Scene

A, B = "@sha256:" + "a" * 64, "@sha256:" + "b" * 64
LONG = "x" * 4000


@pytest.mark.parametrize(
    ("actual", "expected", "exactly", "ignoring_registry"),
    [
        ("nginx", "docker.io/library/nginx:latest", True, True),
        ("index.docker.io/library/nginx:1", "nginx:1", True, True),
        ("team/web:1", "docker.io/team/web:1", True, True),
        ("web:1.10", "web:1.1", False, False),
        ("web:2", "web", False, False),
        ("localhost:5000/web", "localhost:5000/web:latest", True, True),
        ("localhost:5000/web:1", "localhost:5001/web:1", False, True),
        ("localhost/web:1", "web:1", False, True),
        (f"web:1{A}", "web:1", True, True),
        (f"web{A}", "web:1", False, False),
        (f"web{A}", "web", False, False),
        (f"web{A}", f"web:1{A}", True, True),
        (f"web:1{B}", f"web:1{A}", False, False),
        ("web:1", f"web:1{A}", False, False),
        ("mirror.example.com/hub/library/nginx:1", "nginx:1", False, True),
        ("mirror.example.com/team/web:1", "example.com/team/web:1", False, True),
        ("mirror.example.com/team/web:1", "example.com/team/web:2", False, False),
        ("mirror.example.com/other/web:1", "example.com/team/web:1", False, False),
        ("mirror.example.com/myweb:1", "example.com/web:1", False, False),
    ],
)
def test_images(actual, expected, exactly, ignoring_registry):
    assert (meets(actual, expected), meets(actual, expected, ignore_registry=True)) == (exactly, ignoring_registry)


@pytest.mark.parametrize(
    ("expected", "says"),
    [
        (expect(2), None),
        ({}, None),
        (expect(3), "container app should have image example.com/web:3, but has example.com/web:2"),
        ({"containers": [{"name": "app", "image": "mirror.io/web:2"}], "ignoreRegistry": True}, None),
        ({"containers": [{"name": "wbe", "image": "x"}]}, "there is no such container. It has: app"),
        ({"initContainers": expect(2)["containers"]}, "expect names init container app"),
        ({"labels": {"team": "shop"}, "podLabels": {"app": "web"}}, None),
        ({"labels": {"app": "web"}}, 'label app should be "web", but is not set'),
        ({"labels": {"app": ""}}, "is not set"),
        ({"podLabels": {"app": "db"}}, "pod label app"),
        ({"annotations": {"token": "other"}}, "has another value"),
        ({"annotations": {"long": LONG}}, None),
        ({"annotations": {"long": LONG[:-1] + "y"}}, "has another value"),
        ({"podAnnotations": {"long": LONG}}, "pod annotation long"),
    ],
)
def test_expect(expected, says):
    objects = deployment(ready(), metadata={"annotations": {"token": "hunter2", "long": LONG}})
    scene = Scene(objects, target(expect=expected))
    assert scene.verdict == ("Progressing/AwaitingRelease" if says else "Passed/RolloutComplete")
    assert (says or "") in scene.status.message


def test_the_previous_releases_crash_is_not_this_ones():
    assert Scene(deployment(crashing()), target(expect=expect(3))).until(599) == "Progressing/AwaitingRelease"


@pytest.mark.parametrize(
    ("objects", "entry"),
    [
        ([pod(ready())], target("Pod")),
        (
            [resource("batch/v1", "CronJob", "web", spec={"jobTemplate": {"spec": {"template": template(2)}}})],
            target("CronJob"),
        ),
        (widget(condition("Ready"), spec={"template": template(2)}), WIDGET),
    ],
)
def test_other_kinds_have_images_too(objects, entry):
    assert Scene(objects, entry | {"expect": expect(2)}).verdict == "Passed/RolloutComplete"
    assert Scene(objects, entry | {"expect": expect(3)}).verdict == "Progressing/AwaitingRelease"


def test_an_image_expected_of_a_kind_without_a_template_never_passes():
    assert "no pod template" in Scene(widget(condition("Ready")), WIDGET | {"expect": expect(2)}).status.message
