"""The built-in kinds that a gate may name without an apiVersion, and where the API serves them."""

import re
from typing import NamedTuple

_DNS_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_DNS_SUBDOMAIN = re.compile(rf"{_DNS_LABEL}(\.{_DNS_LABEL})*")


class Kind(NamedTuple):
    """A kind at one version of its API group."""

    api_version: str
    name: str

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]


class Key(NamedTuple):
    """One object. The namespace of a cluster-scoped one is empty."""

    kind: Kind
    namespace: str
    name: str


class Resource(NamedTuple):
    """A kind, as the API server's discovery describes it."""

    kind: Kind
    plural: str
    namespaced: bool = True
    short_names: tuple[str, ...] = ()

    @property
    def qualified(self) -> str:
        """The name that kubectl and RBAC errors use, such as `deployments.apps`."""
        return f"{self.plural}.{self.kind.group}".rstrip(".")

    def is_spelled(self, word: str) -> bool:
        """Whether kubectl would take `word` for it: `deploy`, `Deployments`, `deployment.apps`, `deploy.v1.apps`."""
        name, _, rest = word.lower().partition(".")
        group, _, version = self.kind.api_version.rpartition("/")
        spellings = (self.kind.name.lower(), self.plural, *self.short_names)
        return name in spellings and rest in ("", group, f"{version}.{group}")


GATE = Kind("rolloutgate.io/v1alpha1", "RolloutGate")
DEPLOYMENT = Kind("apps/v1", "Deployment")
STATEFUL_SET = Kind("apps/v1", "StatefulSet")
DAEMON_SET = Kind("apps/v1", "DaemonSet")
REPLICA_SET = Kind("apps/v1", "ReplicaSet")
CONTROLLER_REVISION = Kind("apps/v1", "ControllerRevision")
JOB = Kind("batch/v1", "Job")
CRON_JOB = Kind("batch/v1", "CronJob")
POD = Kind("v1", "Pod")
NODE = Kind("v1", "Node")
NAMESPACE = Kind("v1", "Namespace")
EVENT = Kind("v1", "Event")
SECRET = Kind("v1", "Secret")
CONFIG_MAP = Kind("v1", "ConfigMap")
SERVICE_ACCOUNT = Kind("v1", "ServiceAccount")
SERVICE = Kind("v1", "Service")
CLAIM = Kind("v1", "PersistentVolumeClaim")
VOLUME = Kind("v1", "PersistentVolume")
STORAGE_CLASS = Kind("storage.k8s.io/v1", "StorageClass")
INGRESS = Kind("networking.k8s.io/v1", "Ingress")
CRD = Kind("apiextensions.k8s.io/v1", "CustomResourceDefinition")
API_SERVICE = Kind("apiregistration.k8s.io/v1", "APIService")
DISRUPTION_BUDGET = Kind("policy/v1", "PodDisruptionBudget")
AUTOSCALER = Kind("autoscaling/v2", "HorizontalPodAutoscaler")
ENDPOINT_SLICE = Kind("discovery.k8s.io/v1", "EndpointSlice")
LEASE = Kind("coordination.k8s.io/v1", "Lease")

GATES = Resource(GATE, "rolloutgates", short_names=("rgate",))
WITH_REVISIONS = (DEPLOYMENT, STATEFUL_SET, DAEMON_SET)
WORKLOADS = frozenset({DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET})

_RBAC = "rbac.authorization.k8s.io/v1"
_ADMISSION = "admissionregistration.k8s.io/v1"

_WITH_READINESS = (
    Resource(DEPLOYMENT, "deployments", short_names=("deploy",)),
    Resource(STATEFUL_SET, "statefulsets", short_names=("sts",)),
    Resource(DAEMON_SET, "daemonsets", short_names=("ds",)),
    Resource(REPLICA_SET, "replicasets", short_names=("rs",)),
    Resource(JOB, "jobs"),
    Resource(POD, "pods", short_names=("po",)),
    Resource(SERVICE, "services", short_names=("svc",)),
    Resource(CLAIM, "persistentvolumeclaims", short_names=("pvc",)),
    Resource(VOLUME, "persistentvolumes", False, ("pv",)),
    Resource(INGRESS, "ingresses", short_names=("ing",)),
    Resource(CRD, "customresourcedefinitions", False, ("crd", "crds")),
    Resource(API_SERVICE, "apiservices", False),
    Resource(DISRUPTION_BUDGET, "poddisruptionbudgets", short_names=("pdb",)),
    Resource(AUTOSCALER, "horizontalpodautoscalers", short_names=("hpa",)),
    Resource(NODE, "nodes", False, ("no",)),
)
_WITHOUT_READINESS = (
    Resource(CONFIG_MAP, "configmaps", short_names=("cm",)),
    Resource(SERVICE_ACCOUNT, "serviceaccounts", short_names=("sa",)),
    Resource(Kind("v1", "Endpoints"), "endpoints", short_names=("ep",)),
    Resource(Kind("v1", "LimitRange"), "limitranges", short_names=("limits",)),
    Resource(Kind("v1", "ResourceQuota"), "resourcequotas", short_names=("quota",)),
    Resource(Kind("v1", "PodTemplate"), "podtemplates"),
    Resource(NAMESPACE, "namespaces", False, ("ns",)),
    Resource(CRON_JOB, "cronjobs", short_names=("cj",)),
    Resource(CONTROLLER_REVISION, "controllerrevisions"),
    Resource(LEASE, "leases"),
    Resource(ENDPOINT_SLICE, "endpointslices"),
    Resource(Kind("networking.k8s.io/v1", "NetworkPolicy"), "networkpolicies", short_names=("netpol",)),
    Resource(Kind("networking.k8s.io/v1", "IngressClass"), "ingressclasses", False),
    Resource(Kind(_RBAC, "Role"), "roles"),
    Resource(Kind(_RBAC, "RoleBinding"), "rolebindings"),
    Resource(Kind(_RBAC, "ClusterRole"), "clusterroles", False),
    Resource(Kind(_RBAC, "ClusterRoleBinding"), "clusterrolebindings", False),
    Resource(STORAGE_CLASS, "storageclasses", False, ("sc",)),
    Resource(Kind("storage.k8s.io/v1", "CSIDriver"), "csidrivers", False),
    Resource(Kind("scheduling.k8s.io/v1", "PriorityClass"), "priorityclasses", False, ("pc",)),
    Resource(Kind("node.k8s.io/v1", "RuntimeClass"), "runtimeclasses", False),
    Resource(Kind(_ADMISSION, "MutatingWebhookConfiguration"), "mutatingwebhookconfigurations", False),
    Resource(Kind(_ADMISSION, "ValidatingWebhookConfiguration"), "validatingwebhookconfigurations", False),
    Resource(Kind(_ADMISSION, "ValidatingAdmissionPolicy"), "validatingadmissionpolicies", False),
    Resource(Kind(_ADMISSION, "ValidatingAdmissionPolicyBinding"), "validatingadmissionpolicybindings", False),
)
_NEVER_TARGETS = (Resource(SECRET, "secrets"), Resource(EVENT, "events", short_names=("ev",)))

BUILT_IN: dict[Kind, Resource] = {r.kind: r for r in (*_WITH_READINESS, *_WITHOUT_READINESS, *_NEVER_TARGETS)}
ONLY_EXIST = frozenset(r.kind for r in _WITHOUT_READINESS)
_BY_SPELLING = {s: r for r in BUILT_IN.values() for s in (r.kind.name.lower(), r.plural, *r.short_names)}


def is_gate_name(text: str) -> bool:
    """Whether the API server would take it as the name of a gate."""
    return len(text) <= 253 and bool(_DNS_SUBDOMAIN.fullmatch(text))


def spelled(word: str) -> Resource | None:
    """The built-in resource that kubectl would take `word` for."""
    name, _, rest = word.lower().partition(".")
    found = _BY_SPELLING.get(name)
    # Autoscalers are read at v2, but have a v1 too.
    return found if found and (found.is_spelled(word) or rest == f"v1.{found.kind.group}") else None


def canonical(kind: Kind) -> Kind:
    """A built-in kind is read at one version, whichever version of its group was named."""
    found = _BY_SPELLING.get(kind.name.lower())
    return found.kind if found and (found.kind.group, found.kind.name) == (kind.group, kind.name) else kind
