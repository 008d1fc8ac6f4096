replicaCount: 2
image:
  repository: example.com/web
  tag: "1.4.2"
command: []
# Becomes the ConfigMap, and so the container's environment.
config:
  GREETING: hello
# More fields of the gate's spec, such as stableSeconds or failureGraceSeconds.
gate: {}
# What `rolloutgate wait --release` asks for, such as the commit. By default, the image's tag and a hash.
releaseName: ""
