# The label app.kubernetes.io/version, on each object and on no pod.
version: "1.0.0"
image:
  # Of localhost/app.
  tag: "1"
# Reaches the pods through a ConfigMap. With "broken", web exits with code 3.
greeting: hello
web:
  enabled: true
worker:
  enabled: false
  # Exits with code 3.
  broken: false
# Adds the Job `hook`, which fails, at these events: pre-upgrade or post-upgrade, say.
failingHook: ""
