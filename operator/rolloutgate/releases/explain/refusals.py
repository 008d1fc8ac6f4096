"""What to try when the API server refuses to create a workload's pods. Only its message says which check refused."""

import re

_NAME = r"[a-z0-9][-a-z0-9.]*"
# The first match counts. A webhook or a policy may say anything, so those come first.
_ADVICE = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (
            r"keeps creating ReplicaSets",
            "Find the webhook that changes ReplicaSets: kubectl get mutatingwebhookconfigurations -o yaml{flags}",
        ),
        (
            r"failed calling webhook",
            "The admission webhook gave no answer. Check its pods, Service and certificate: "
            "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations{flags}",
        ),
        (
            r'admission webhook "[^"]*" denied',
            "Change the pod template as the admission webhook demands, or ask its owner for an exception",
        ),
        (
            rf"ValidatingAdmissionPolicy '({_NAME})'",
            "Change the pod template to meet the policy: kubectl describe validatingadmissionpolicy {name}{flags}",
        ),
        (
            rf'serviceaccount "({_NAME})" not found',
            "Correct the pod's serviceAccountName, or create the account: kubectl create serviceaccount {name}{flags}",
        ),
        (
            rf"exceeded quota: ({_NAME})",
            "Raise the quota, free some of it, or lower the requests or maxSurge: kubectl describe quota {name}{flags}",
        ),
        (
            rf"failed quota: ({_NAME}): must specify",
            "Give every container the requests and limits that the quota counts: kubectl describe quota {name}{flags}",
        ),
        (r"\bquota\b", "Check the namespace's quotas: kubectl describe quota{flags}"),
        (
            r"violates PodSecurity",
            "Set the pod's securityContext as the message says, or change the namespace's Pod Security level",
        ),
        (
            r"usage per (?:Container|Pod|PersistentVolumeClaim) is|limit to request ratio per",
            "Keep the requests and limits within the namespace's LimitRange: kubectl describe limitrange{flags}",
        ),
        (
            r"must be less than or equal to \S+ limit",
            "A request is above its limit. If you set no limit, a LimitRange did: kubectl describe limitrange{flags}",
        ),
        (
            r"no PriorityClass with name",
            "Correct the pod's priorityClassName, or create the class: kubectl get priorityclass{flags}",
        ),
        (
            r'RuntimeClass "[^"]*" not found',
            "Correct the pod's runtimeClassName, or create the class: kubectl get runtimeclass{flags}",
        ),
        (
            r"security context constraint",
            "Change the pod's securityContext, or let its service account use a SecurityContextConstraint that fits",
        ),
        (r"because it is being terminated", "The namespace is being deleted. Create it again once it has gone"),
        (r'" is invalid: ', "Correct the field that the message names"),
    )
)
_OTHERWISE = "Look for the refusal in full: kubectl get events --field-selector reason=FailedCreate{flags}"


def advice_for(message: str, flags: str) -> str:
    for pattern, words in _ADVICE:
        if found := pattern.search(message):
            return words.format(name=found[1] if pattern.groups else "", flags=flags)
    return _OTHERWISE.format(flags=flags)
