{{/* On the pod template, this rolls the pods when only the configuration changes. */}}
{{- define "shop.configChecksum" -}}
{{ include (print .Template.BasePath "/configmap.yaml") . | sha256sum }}
{{- end }}

{{/*
Names the release: the image tag, and a hash of the whole Deployment, so that any change to it changes the gate too.
.Release.Revision would not do, because under Argo CD it is always 1. The Deployment carries this name itself, so it
is hashed with the name left blank.
*/}}
{{- define "shop.release" -}}
{{- if not .Hashing }}
{{- $deployment := include (print .Template.BasePath "/deployment.yaml") (set (omit . "Hashing") "Hashing" true) }}
{{- printf "%v-%s" .Values.image.tag (sha256sum $deployment | trunc 10) }}
{{- end }}
{{- end }}

apiVersion: rolloutgate.io/v1alpha1
kind: RolloutGate
metadata:
  name: {{ .Release.Name }}
spec:
  release: {{ .Values.releaseName | default (include "shop.release" .) | quote }}
  {{- with .Values.gate }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  targets:
    - kind: Deployment
      name: {{ .Release.Name }}
      expect:
        annotations:
          example.com/release: {{ include "shop.release" . | quote }}
        podAnnotations:
          checksum/config: {{ include "shop.configChecksum" . | quote }}
