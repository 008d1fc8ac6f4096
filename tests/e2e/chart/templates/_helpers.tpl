{{- define "shop.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
app.kubernetes.io/version: {{ quote .Values.version }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}

{{/* Takes `root`, `name`, and `check`: a shell command whose failure makes the container exit. */}}
{{- define "shop.deployment" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .name }}
  labels:
    {{- include "shop.labels" .root | nindent 4 }}
spec:
  replicas: 1
  selector:
    matchLabels:
      app: {{ .name }}
  template:
    metadata:
      labels:
        app: {{ .name }}
        app.kubernetes.io/instance: {{ .root.Release.Name }}
      annotations:
        checksum/config: {{ include "shop.config" .root | sha256sum | quote }}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: localhost/app:{{ .root.Values.image.tag }}
          command: [sh, -c, "{{ .check }} || exit 3; trap 'exit 0' TERM; sleep 9999 & wait"]
          envFrom:
            - configMapRef:
                name: {{ .root.Release.Name }}
{{- end }}

{{- define "shop.config" -}}
GREETING: {{ quote .Values.greeting }}
{{- end }}
