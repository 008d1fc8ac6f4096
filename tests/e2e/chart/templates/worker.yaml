{{- if .Values.worker.enabled }}
{{ include "shop.deployment" (dict "root" . "name" "worker" "check" (ternary "false" "true" .Values.worker.broken)) }}
{{- end }}
