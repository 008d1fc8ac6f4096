import io
import json
import subprocess

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hack.objects import resource
from hack.tools import tool
from rolloutgate.cli import terminal
from rolloutgate.releases.files import limits, yaml_documents
from rolloutgate.releases.files.manifests import read_manifests
from tests.cli.offline import refusal, run

A, B = (resource("v1", "ConfigMap", name, data={"text": "café 😀"}) for name in "ab")
YAML_A, YAML_B = (yaml.safe_dump(each, allow_unicode=True) for each in (A, B))
JSON_A, JSON_B = (json.dumps(each, indent="\t") for each in (A, B))
BOTH = f"{YAML_A}---\n{YAML_B}"
HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"


def listed(*items, kind="List"):
    return {"apiVersion": "v1", "kind": kind, "items": items}


def bare(item):
    return {key: value for key, value in item.items() if key not in ("apiVersion", "kind")}


FORMS = {
    "documents": BOTH,
    "comments and empty documents": f"# one\n---\n---\n{YAML_A}...\n--- # two\n# three\n---\n{YAML_B}---\n",
    "windows line ends": BOTH.replace("\n", "\r\n"),
    "byte-order mark": BOTH.encode("utf-8-sig"),
    "powershell yaml": BOTH.replace("\n", "\r\n").encode("utf-16"),
    "powershell json": json.dumps(listed(A, B)).encode("utf-16"),
    "list": yaml.safe_dump(json.loads(json.dumps(listed(A, B)))),
    "typed list": json.dumps(listed(bare(A), bare(B), kind="ConfigMapList")),
    "nested lists": json.dumps(listed(listed(A), listed(), listed(bare(B), kind="ConfigMapList"))),
    "array": json.dumps([A, B]),
    "concatenated json": f"{JSON_A}{JSON_B}\n",
    "json between dashes": f"{json.dumps(A, ensure_ascii=False)}\n---\n{YAML_B}",
    "an object twice": f"{BOTH}---\n{YAML_A}",
    "a key twice": f"kind: ConfigMap\n{BOTH}",
    "json with tabs and windows line ends": f"{JSON_A}\n{JSON_B}\n".replace("\n", "\r\n"),
    "json lines with a null, as from jq": f"{json.dumps(A)}\nnull\n{json.dumps(B, ensure_ascii=False)}\n",
    "flow mappings": "---\n".join(yaml.safe_dump(each, default_flow_style=True) for each in (A, B)),
    "json with a yaml comment": json.dumps([A, B], ensure_ascii=False).replace("}}, ", "}}, # b\n"),
    "byte-order mark before a later comment": f"{YAML_A}---\n\ufeff# b\n{YAML_B}",
    "quoted first key": BOTH.replace("apiVersion", '"apiVersion"'),
    **{
        f"{name} in {encoding}{' with a mark' * len(mark)}": (mark + text).encode(encoding)
        for name, text in (("yaml", BOTH), ("json", JSON_A + JSON_B))
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        for mark in ("", "\ufeff")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_input(form, tmp_path, monkeypatch):
    content = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    (path := tmp_path / "input").write_bytes(content)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    for source in (str(path), "-"):
        assert [each.body for each in read_manifests([source], warn=pytest.fail)] == [A, B]


@pytest.mark.parametrize("key", ["InfinityMode", "NaN", "nullable", "1e999"])
def test_yaml_whose_first_key_begins_as_a_json_value(key, tmp_path):
    (path := tmp_path / "input").write_text(f"{key}: a\n{HEAD}")
    assert read_manifests([str(path)])[0].body[key] == "a"


def test_a_folder(tmp_path, capsys):
    for name, content in {"a.yml": YAML_A, "notes.txt": "[", "sub/b.JSON": JSON_B, ".git/c.yaml": "["}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert [each.name for each in read_manifests([str(tmp_path)], recursive=True, warn=terminal.warn)] == ["a", "b"]
    assert capsys.readouterr().err == ""
    assert [each.name for each in read_manifests([str(tmp_path)], warn=terminal.warn)] == ["a"]
    assert "not read without -R" in capsys.readouterr().err


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))
LADDER = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 300))
BAD = {
    "empty": ("# nothing\n", ": there is no Kubernetes object"),
    "empty list": (json.dumps(listed()), ": there is no Kubernetes object"),
    "prose": ("No resources found\n", ":1: expected a Kubernetes object"),
    "tab": ("a:\n\tb: 1\n", ":2: invalid YAML"),
    "template": (HEAD + "data: {{ .Values.data }}\n", ":4: a key must be text or a number. If this is a template"),
    "cut json": ('{\n"kind": "Li', ":2: invalid JSON at column 9: Unterminated string"),
    "comment in json": ('{\n// one\n"a": 1}', ":2: invalid JSON"),
    "comment before json": ('// one\n{\n"a": 1}', ":1: invalid JSON"),
    "latin-1": (b"a: caf\xe9\n", ": byte 6 is not utf-8 text"),
    "latin-1 json": (b'{"a": "caf\xe9"}', ": byte 10 is not utf-8 text"),
    "gzip": (b"\x1f\x8b\x08\x00\x00\x00", ": byte 1 is not utf-8 text"),
    "zeros": (bytes(64), ":1: invalid YAML: control characters"),
    "cut utf-16": (HEAD.encode("utf-16")[:-1], "is not utf-16-le text"),
    "encoded half of a character": (b"a: 1\nb: \xed\xa0\x80\n", ":2: the text holds half of a surrogate pair"),
    "the same in json": (b'{"a": "\xed\xa0\x80"}', "half of a surrogate pair"),
    "mark between json values": (f"{JSON_A}\n\ufeff{JSON_B}", "invalid JSON at column 1"),
    "mark before a later key": (f"{YAML_A}---\n\ufeff{YAML_B}", "invalid YAML"),
    "broken flow mapping": ("{kind: Pod, metadata: {name: a}\n", ":2: invalid YAML"),
    "broken yaml after json": ('{"a": 1}\n---\na: [\n', ":4: invalid YAML"),
    "control character": ("a: é\nb: \x1b[2J\n", ":2: invalid YAML: control characters"),
    "half a character": ('{"a": "\\ud800"}', "half of a surrogate pair"),
    "no kind": (HEAD + "---\napiVersion: v1\n", ":5: kind is missing"),
    "no kind in a list": (json.dumps(listed(A, bare(B))), ":1: items[1]: kind is missing"),
    "misspelt kind": (HEAD.replace("ConfigMap", "configmap"), "Did you mean ConfigMap?"),
    "odd kind": (HEAD.replace("ConfigMap", "ConfigMap."), "'ConfigMap.' is not a kind"),
    "no name": ("apiVersion: v1\nkind: Pod\n", ":1: this Pod has no metadata.name"),
    "number as name": (HEAD.replace("name: a", "name: 12"), ":1: metadata.name: Expected `str | null`, got `int`"),
    "spec is a list": (HEAD + "spec: []\n", "spec of this ConfigMap is not a mapping"),
    "missing dashes": (HEAD + HEAD.replace("name: a", "name: b"), ":6: the key 'metadata' appears twice"),
    "json key twice": ('{"a": 1, "a": 2}', "the key 'a' appears twice"),
    "object twice": (f"{HEAD}---\n{HEAD}data: {{}}", ":5: ConfigMap/a is also at <stdin>:1, and the two differ"),
    "twice by default": (f"{HEAD}---\n{HEAD.replace('}', ', namespace: default}')}", "is also at"),
    "infinity": (HEAD + "a: .inf\n", ":4: .inf is not a number"),
    "json infinity": ('{"a": 1e999}', "1e999 is not a number"),
    "wrong tag": ("a: !!int x\n", "'x' is not a !!int"),
    "bad merge": ("<<: 1\n", "<< needs a mapping"),
    "alias of itself": ("a: &a [*a]\n", ":1: the alias *a has no complete anchor"),
    "billion laughs": (LAUGHS, "aliases repeat more than the limit"),
    "long alias": (f"a: &a {'x' * 100_000}\nb: [{'*a,' * 200}]", "aliases repeat more than the limit"),
    "deep by aliases": (LADDER, "nested deeper than the limit"),
    "deep yaml": ("a: " + "[" * 1_000_000, " nest"),
    "deep blocks": ("- " * 1_000_000, "nested deeper than the limit"),
    "deep json": ("[" * 1_000_000, "nested deeper than the limit"),
    "just too deep": ("[" * 201 + "]" * 201, "nested deeper than the limit"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_is_one_line(case):
    content, cause = BAD[case]
    line = refusal(run("check", "-", stdin=content))
    assert line.startswith("<stdin>")
    assert cause in line


def test_the_deepest_input_allowed_goes_all_the_way():
    levels = limits.MAX_DEPTH - 1
    deep = HEAD + "data: " + "[" * levels + "]" * levels + "\n---\n{apiVersion: v1, kind: Pod, metadata: {name: a}}"
    assert run("generate", "shop", "--stamp", "-f", "-", stdin=deep).exit_code == 0
    assert run("generate", "shop", "--stamp", "-f", "-", "-o", "json", stdin=deep).exit_code == 0


KUSTOMIZATION = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"


@pytest.mark.parametrize("command", [("check",), ("generate", "shop"), ("wait",)])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("kustomization.yaml", "resources: [a.yaml]\n", "is a Kustomize folder. Render it with `kubectl kustomize '"),
        ("kustomization.yml", KUSTOMIZATION, "is a Kustomize folder"),
        ("kustomization.yaml", KUSTOMIZATION + "metadata: {name: shop}\n", "is a Kustomize folder"),
        ("Chart.yaml", "apiVersion: v2\nname: shop\n", "is a Helm chart. Render it with `helm template RELEASE '"),
    ],
)
def test_sources_that_must_be_rendered_first(command, name, content, words, tmp_path):
    (folder := tmp_path / "my shop").mkdir()
    (folder / name).write_text(content)
    (folder / "A-patch.yaml").write_text("- {op: remove, path: /spec/replicas}\n")
    for paths in ((folder,), (folder / name,), (tmp_path, "-R")):
        assert f"{folder} {words}" in refusal(run(*command, "-f", *paths))


def test_what_kubectl_would_apply_is_read_whatever_its_name(tmp_path, capsys):
    flux = resource("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "shop")
    (tmp_path / "kustomization.yaml").write_text(json.dumps(flux))
    assert [each.body for each in read_manifests([str(tmp_path)], warn=terminal.warn)] == [flux]
    assert capsys.readouterr().err == ""
    (tmp_path / "Kustomization").write_text(KUSTOMIZATION)
    assert [each.body for each in read_manifests([str(tmp_path)], warn=terminal.warn)] == [flux]
    assert "is a Kustomize folder" in capsys.readouterr().err


def test_paths_that_cannot_be_read(tmp_path):
    assert refusal(run("check", tmp_path / "no\x1b.yaml")).endswith(r"no\x1b.yaml: No such file or directory")
    assert "has no .yaml, .yml or .json file" in refusal(run("check", tmp_path))
    with (huge := tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    assert "larger than the limit of 512 MiB" in refusal(run("check", huge))


def test_the_size_limit_covers_all_input_together(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", len(HEAD) + 1)
    (path := tmp_path / "a.yaml").write_text(HEAD)
    assert "<stdin>: the input is larger" in refusal(run("check", path, "-", stdin=HEAD))


ODD = r"""
apiVersion: example.com/v1
kind: Odd
metadata: {name: odd}
spec:
  words: [y, n, yes, NO, on, Off, oN, ~, null, nil, "y", 'no', =, <<, -, .]
  numbers: [0644, 0o17, 08, 0x1F, -0b11, 1_000, 1e3, "1e3", 1.10, .5, 5., +1, ._5, .5_0, _1, 1e999, 12:30, 1.2.3]
  times: [2026-03-01, 2026-03-01T12:00:00Z, 2026-03-01 12:00:00]
  tags: [!!str 1, !!int "1", !!float 1, !own 1, !!binary aGk=, !!timestamp 2026-03-01]
  keys: {80: a, on: b, 1.5: c, 2026-03-01: d, "": e, 0x10: f, "<<": g}
  base: &base {a: 1, b: 2}
  merges: [{<<: *base, a: 3}, {a: 3, <<: *base}, {<<: [{a: 5}, *base]}]
  text: ["a\n\n  b \n\tc\u2028d\x85e\e[0m \U0001F600\n\n", "\n a", "---\n x\n\n"]
"""


def test_yaml_is_read_and_written_as_kubectl_reads_it(tmp_path):
    def kubectl(text):
        command = [tool("kubectl"), "annotate", "--local", "-f", "-", "a=b", "-o", "json"]
        env = {"HOME": str(tmp_path)}
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, env=env)
        return json.loads(done.stdout)["spec"]

    ((_, ours),) = yaml_documents.load(ODD)
    assert ours["spec"] == kubectl(ODD) == kubectl(yaml_documents.dump([ours]))


TEXT = st.text() | st.text("01e._:-+xyn<~ \n#")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(VALUES)
def test_what_is_written_reads_back_the_same(value):
    text = yaml_documents.dump([{"value": value}])
    assert [repr(each) for _, each in yaml_documents.load(text)] == [repr({"value": value})]
    assert yaml.load(text, yaml.CSafeLoader) == {"value": value}
