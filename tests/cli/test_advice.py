"""What `explain` suggests. Refusals that a bare control plane can give are tested against one."""

import pytest

from rolloutgate.api.reasons import Reason, State
from rolloutgate.cli.cluster.reports import TargetReport
from rolloutgate.cli.explain import advice


def for_target(reason, message, api_version="apps/v1", kind="Deployment"):
    target = TargetReport(api_version, kind, "shop", "web", State.FAILED, reason, message, 1, 0, 0, "", "")
    return advice.for_target(target, " -n shop", pods_at_fault=False)


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        ('admission webhook "a.example.com" denied the request: exceeded quota: {x}', "as the admission webhook"),
        ('Internal error occurred: failed calling webhook "a.example.com": no endpoints', "gave no answer"),
        ("ValidatingAdmissionPolicy 'owners' with binding 'b' denied request", "admissionpolicy owners -n shop"),
        ("failed quota: compute: must specify limits.cpu for: app", "Give every container the requests"),
        ("insufficient quota to match these scopes", "kubectl describe quota -n shop"),
        ("unable to create new content in namespace shop because it is being terminated", "is being deleted"),
        ('Pod "web-1" is invalid: spec.containers[0].volumeMounts[0].name: Not found', "Correct the field"),
        ("something else", "reason=FailedCreate -n shop"),
    ],
)
def test_advice_fits_the_refusal(refusal, words):
    assert words in for_target(Reason.FAILED_CREATE, f"pods cannot be created: {refusal}")


def test_a_refusal_that_ran_into_a_deadline_is_not_called_slow():
    message = "no progress for 600s (FailedCreate): pods cannot be created: exceeded quota: pods, requested: pods=1"
    assert for_target(Reason.PROGRESS_DEADLINE_EXCEEDED, message).endswith("kubectl describe quota pods -n shop")


def test_a_custom_kind_is_named_with_its_group():
    words = for_target(Reason.TARGET_FAILED, "", "serving.knative.dev/v1", "Service")
    assert words.endswith("kubectl describe service.serving.knative.dev/web -n shop")
