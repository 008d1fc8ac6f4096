{{- if .Values.web.enabled }}
{{ include "shop.deployment" (dict "root" . "name" "web" "check" "test $GREETING != broken") }}
{{- end }}
