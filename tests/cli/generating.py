"""Runs `generate` on objects, and makes some."""

import jsonschema
import yaml

from hack.cluster import CRD_FILE
from hack.objects import GATES, resource
from tests.cli.offline import run

CRD = yaml.load(CRD_FILE.read_text(), yaml.CSafeLoader)
SCHEMA = jsonschema.Draft4Validator(CRD["spec"]["versions"][0]["schema"]["openAPIV3Schema"])
SERVICE = resource("v1", "Service", "web")
CERTIFICATE = resource("cert-manager.io/v1", "Certificate", "web")


def attempt(objects, *flags):
    return run("generate", "shop", "-f", "-", *flags, stdin=objects)


def generate(objects, *flags):
    """The documents printed, of which the last is a valid gate."""
    result = attempt(objects, *flags)
    assert result.exit_code == 0, result.stderr
    documents = list(yaml.load_all(result.stdout, yaml.CSafeLoader))
    SCHEMA.validate(documents[-1])
    return documents


def targets(objects, *flags):
    return generate(objects, *flags)[-1]["spec"]["targets"]


def with_metadata(obj, **metadata):
    return {**obj, "metadata": {**obj["metadata"], **metadata}}


def gate(*entries, name="shop", metadata=None, **spec):
    return resource(GATES, "RolloutGate", name, metadata=metadata or {}, spec={**spec, "targets": list(entries)})


def annotated(obj, annotations):
    return with_metadata(obj, annotations=annotations)
