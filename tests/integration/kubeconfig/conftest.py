import pytest

from tests.integration.kubeconfig.rig import Rig


@pytest.fixture
def make_rig(tmp_path, monkeypatch):
    rigs = []

    def make(cluster):
        rigs.append(Rig(cluster, tmp_path, monkeypatch))
        return rigs[-1]

    yield make
    for each in rigs:
        each.close()


@pytest.fixture
def rig(cluster, make_rig):
    return make_rig(cluster)
