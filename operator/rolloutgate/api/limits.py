"""The bounds on a gate. Together they keep the largest one inside etcd's 1.5 MiB."""

MAX_TARGETS = 256
MAX_MATCHES = 1000
MAX_HISTORY = 10
MAX_ABSENT_PODS = 16
MAX_SECONDS = 30 * 24 * 3600
MAX_EXPRESSION_LENGTH = 2048
MAX_RELEASE_LENGTH = 253

# Sizes as the API server stores them: JSON, in bytes.
MAX_SPEC_BYTES = 512 * 1024  # the spec and the gate's annotations together
MAX_STATUS_BYTES = 960_000

MAX_MESSAGE_LENGTH = 1024
MAX_TARGET_MESSAGE_LENGTH = 640
