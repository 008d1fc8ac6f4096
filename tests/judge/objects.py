"""Objects as an API server serves them, after their controllers have caught up. Times are seconds from T0."""

from datetime import UTC, datetime, timedelta

T0 = datetime(2026, 3, 1, 12, tzinfo=UTC)
EARLIER = -3600
NAMESPACE = "shop"
WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")


def stamp(seconds):
    return (T0 + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def image(revision):
    return f"example.com/web:{revision}"


def expect(revision):
    return {"containers": [{"name": "app", "image": image(revision)}]}


def target(kind="Deployment", name="web", **fields):
    return {"kind": kind, "name": name, **fields}


def selecting(kind="Deployment", **fields):
    return {"kind": kind, "selector": {"matchLabels": {"team": "shop"}}, **fields}


def query_check(text='up{pod=~"$(pods)"}[$(window)]', name="errors", **fields):
    return merged({"name": name, "prometheus": {"query": text, "max": 1}}, fields)


def http_check(port=8080, name="home", **fields):
    return merged({"name": name, "httpGet": {"port": port}}, fields)


def merged(base, patch):
    """A JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    base = base if isinstance(base, dict) else {}
    keys = [key for key in base | patch if patch.get(key, ...) is not None]
    return {key: merged(base.get(key), patch[key]) if key in patch else base[key] for key in keys}


def resource(api_version, kind, name, /, owner=None, **patch):
    meta = {"name": name, "namespace": NAMESPACE, "uid": f"{kind}-{name}"[:36], "creationTimestamp": stamp(EARLIER)}
    meta["labels"] = {"team": "shop"}
    if owner:
        reference = {"kind": owner["kind"], "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"]}
        meta["ownerReferences"] = [reference | {"controller": True}]
    return merged({"apiVersion": api_version, "kind": kind, "metadata": meta}, patch)


def condition(name, status=True, at=EARLIER, **fields):
    return {"type": name, "status": str(status), "lastTransitionTime": stamp(at), **fields}


def template(revision, labels=None):
    spec = {"containers": [{"name": "app", "image": image(revision)}]}
    return {"metadata": {"labels": {"app": "web", "team": "shop", **(labels or {})}}, "spec": spec}


def pod(replica, name="web", owner=None, labels=None, node="node-0"):
    """`replica` comes from replicas.py."""
    base = template(replica.revision, labels)
    base["metadata"] |= {"uid": f"pod-{name[-20:]}-{replica.revision}", "generation": 1}
    base["spec"] |= {"nodeName": node, "restartPolicy": "Always"}
    return resource("v1", "Pod", name, owner, **merged(base, replica.patch))


def workload(kind, *replicas, name="web", revision=2, desired=None, **patch):
    """The workload and all that it owns. Its status counts `replicas`, unless the patch says otherwise."""
    desired = len(replicas) if desired is None else desired
    spec = {"replicas": desired, "selector": {"matchLabels": {"app": "web"}}, "template": template(revision)}
    head = resource("apps/v1", kind, name, metadata={"generation": revision}, spec=spec)
    head = merged(head, {"metadata": patch.get("metadata", {})})
    revisions = sorted({revision, *(each.revision for each in replicas)})
    own, owned = _CONTROLLERS[kind](head, replicas, revision, revisions)
    head = merged(head, own | {"status": own["status"] | {"observedGeneration": head["metadata"]["generation"]}})
    return [merged(head, patch), *owned]


def deployment(*replicas, **options):
    return workload("Deployment", *replicas, **options)


def web(replica, kind="Deployment", **options):
    """A workload whose template is that of its one pod."""
    return workload(kind, replica, revision=replica.revision, **options)


def stateful_set(*replicas, partition=None, **options):
    if partition is not None:
        options = merged({"spec": {"updateStrategy": {"rollingUpdate": {"partition": partition}}}}, options)
    return workload("StatefulSet", *replicas, **options)


def daemon_set(*replicas, **options):
    return workload("DaemonSet", *replicas, **options)


def _counts(replicas, revision=None):
    active = [each for each in replicas if each.active]
    ready = sum(each.ready for each in active)
    counts = {"replicas": len(active), "readyReplicas": ready, "availableReplicas": ready}
    return counts | ({"updatedReplicas": sum(each.revision == revision for each in active)} if revision else {})


def _deployment(head, replicas, revision, revisions):
    owned = []
    for number in revisions:
        name, labels = f"{head['metadata']['name']}-hash{number}", {"pod-template-hash": f"hash{number}"}
        own = [each for each in replicas if each.revision == number]
        meta = {"labels": labels, "generation": 1, "creationTimestamp": stamp(EARLIER + number)}
        meta["uid"] = f"{head['metadata']['uid']}-{number}"
        spec = {"replicas": _counts(own)["replicas"], "template": template(number, labels)}
        status = _counts(own) | {"observedGeneration": 1}
        replica_set = resource("apps/v1", "ReplicaSet", name, head, metadata=meta, spec=spec, status=status)
        owned += [replica_set, *(pod(each, f"{name}-{i}", replica_set, labels) for i, each in enumerate(own))]
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"}}
    return {"spec": {"strategy": strategy}, "status": _counts(replicas, revision)}, owned


def _stateful_set(head, replicas, revision, revisions):
    name = head["metadata"]["name"]
    pods = [
        pod(each, f"{name}-{ordinal}", head, {"controller-revision-hash": f"{name}-hash{each.revision}"})
        for ordinal, each in enumerate(replicas)
    ]
    names = {"currentRevision": f"{name}-hash{revisions[0]}", "updateRevision": f"{name}-hash{revision}"}
    spec = {"podManagementPolicy": "OrderedReady", "updateStrategy": {"type": "RollingUpdate"}}
    return {"spec": spec, "status": _counts(replicas, revision) | names}, pods


def _daemon_set(head, replicas, revision, revisions):
    name, owned = head["metadata"]["name"], []
    for number in revisions:
        meta = {"labels": {"controller-revision-hash": f"hash{number}"}}
        data = {"spec": {"template": template(number) | {"$patch": "replace"}}}
        fields = {"metadata": meta, "data": data, "revision": number}
        owned.append(resource("apps/v1", "ControllerRevision", f"{name}-hash{number}", head, **fields))
    for index, each in enumerate(replicas):
        labels = {"controller-revision-hash": f"hash{each.revision}", "pod-template-generation": str(each.revision)}
        owned.append(pod(each, f"{name}-r{each.revision}n{index}", head, labels, f"node-{index}"))
    counts = _counts(replicas, revision)
    status = {
        "desiredNumberScheduled": head["spec"]["replicas"],
        "currentNumberScheduled": counts["replicas"],
        "updatedNumberScheduled": counts["updatedReplicas"],
        "numberReady": counts["readyReplicas"],
        "numberAvailable": counts["availableReplicas"],
        "numberMisscheduled": 0,
    }
    annotations = {"deprecated.daemonset.template.generation": str(head["metadata"]["generation"])}
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
    spec = {"replicas": None, "updateStrategy": strategy}
    return {"metadata": {"annotations": annotations}, "spec": spec, "status": status}, owned


def _replica_set(head, replicas, revision, revisions):
    pods = [pod(each, f"{head['metadata']['name']}-r{each.revision}n{i}", head) for i, each in enumerate(replicas)]
    return {"status": _counts(replicas)}, pods


_CONTROLLERS = dict(zip(WORKLOADS, (_deployment, _stateful_set, _daemon_set, _replica_set), strict=True))


def job(*replicas, name="migrate", revision=2, ended=None, succeeded=0, **patch):
    """`ended` is the condition that it finished with: Complete or Failed."""
    why = {"reason": "BackoffLimitExceeded", "message": "Job has reached the specified backoff limit"}
    status = {"active": sum(each.active for each in replicas), "succeeded": succeeded}
    if ended:
        status["conditions"] = [condition(ended, **(why if ended == "Failed" else {}))]
    meta = {"generation": 1, "uid": f"Job-{name[-20:]}-{revision}"}
    head = resource("batch/v1", "Job", name, metadata=meta, spec={"template": template(revision)}, status=status)
    head = merged(head, patch)
    pods = [each.but(spec={"restartPolicy": "OnFailure"}) for each in replicas]
    return [head, *(pod(each, f"{name}-{index}", head) for index, each in enumerate(pods))]


def event(about, reason, message, at=0, count=1):
    involved = {"kind": about["kind"], "name": about["metadata"]["name"], "uid": about["metadata"]["uid"]}
    fields = {"reason": reason, "message": message, "count": count, "type": "Warning", "involvedObject": involved}
    times = {"firstTimestamp": stamp(at), "lastTimestamp": stamp(at)}
    return resource("v1", "Event", f"{involved['name']}.{reason}", **fields, **times)


def node(index, ready=True, cordoned=False, joined=EARLIER):
    taints = ["unreachable"] * (not ready) + ["unschedulable"] * cordoned
    spec = {"taints": [{"key": f"node.kubernetes.io/{each}", "effect": "NoSchedule"} for each in taints]}
    meta = {"namespace": None, "creationTimestamp": stamp(joined)}
    status = {"conditions": [condition("Ready", ready or "Unknown")]}
    return resource(
        "v1", "Node", f"node-{index}", metadata=meta, spec=spec | {"unschedulable": cordoned}, status=status
    )


ROLLOUT = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "name": "web"}


def argo_rollout(*replicas, revision=2):
    """A Rollout that is Healthy at this revision, and all that it owns."""
    status = {"observedGeneration": str(revision), "phase": "Healthy"}
    status |= dict.fromkeys(("currentPodHash", "stableRS"), f"hash{revision}")
    fields = {"metadata": {"generation": revision}, "spec": {"template": template(revision)}, "status": status}
    objects = [resource(ROLLOUT["apiVersion"], "Rollout", "web", **fields)]
    for number in sorted({each.revision for each in replicas}):
        name, labels = f"web-hash{number}", {"rollouts-pod-template-hash": f"hash{number}"}
        replica_set = resource("apps/v1", "ReplicaSet", name, objects[0], metadata={"labels": labels})
        own = (each for each in replicas if each.revision == number)
        objects += [replica_set, *(pod(each, f"{name}-{i}", replica_set, labels) for i, each in enumerate(own))]
    return objects


WIDGET = {"apiVersion": "example.com/v1", "kind": "Widget", "name": "web"}


def widget(*conditions, generation=1, observed=1, name="web", **patch):
    """A custom kind that follows the conventions."""
    status = {"conditions": list(conditions), "observedGeneration": observed} if conditions else None
    fields = {"metadata": {"generation": generation}, "spec": {"size": generation}}
    return [resource("example.com/v1", "Widget", name, **merged(fields, patch), status=status)]
