{{/* The parts that all alerts share, so that prometheusrule.yaml states only what each one means. */}}

{{/*
A per-gate series, by namespace and gate and any labels in `keep`. Only the leader exports it, so while a shard has
no leader its last value stands in for two minutes: a failover neither resolves an alert nor restarts its `for`.
A deleted gate still resolves at once. For a series that a new leader must work out afresh, `warmUp` says how long
it must have led to count.
*/}}
{{- define "rolloutgate.gateSeries" -}}
{{- $series := printf "%s{%s}" .metric (list .match .jobs | compact | join ", ") }}
{{- $leader := "rolloutgate_leader == 1" }}
{{- with .warmUp }}{{ $leader = printf "(%s and rolloutgate_leader offset %s == 1)" $leader . }}{{ end }}
{{- $by := concat (list "namespace" "gate") (default list .keep) | join ", " -}}
max by ({{ $by }}) (
  {{ $series }}
  or on (namespace, gate)
  (last_over_time({{ $series }}[2m]) unless on (job) {{ $leader }})
)
{{- end }}

{{/* `expr`, with the gate's labels from metricLabels added. A gate that has none must still alert. */}}
{{- define "rolloutgate.withGateLabels" -}}
{{- $keep := list }}
{{- range .root.Values.metricLabels }}
{{- $keep = append $keep (print "label_" (regexReplaceAll "[^a-zA-Z0-9_]" . "_")) }}
{{- end }}
{{- if $keep -}}
(
{{ .expr | indent 2 }}
) * on (namespace, gate) group_left ({{ join ", " $keep }}) topk by (namespace, gate) (1,
{{ include "rolloutgate.gateSeries" (dict "metric" "rolloutgate_labels" "jobs" .jobs "keep" $keep) | indent 2 }}
)
or on (namespace, gate) (
{{ .expr | indent 2 }}
)
{{- else }}
{{- .expr }}
{{- end }}
{{- end }}

{{- define "rolloutgate.alert" -}}
{{- $rule := .root.Values.prometheusRule }}
{{- $own := get $rule.alerts .name }}
{{- if and $own $own.enabled }}
- alert: {{ .name }}
  expr: |-
    {{- .expr | nindent 4 }}
  for: {{ $own.for }}
  labels:
    {{- merge (dict "severity" $own.severity) (default dict $rule.alertLabels) | toYaml | nindent 4 }}
  annotations:
    summary: {{ quote .summary }}
    description: {{ quote .description }}
    {{- if $rule.runbookUrl }}
    runbook_url: {{ printf "%s#%s" $rule.runbookUrl (lower .name) | quote }}
    {{- else }}
    runbook: docs/alerts.md#{{ lower .name }}
    {{- end }}
{{- end }}
{{- end }}

{{/*
An alert about one gate. The reason is looked up for the text: as a label, each change would be a new alert.
So is a rollback. `reasonFrom` names another metric to take the reason from, and `see` another command to suggest.
*/}}
{{- define "rolloutgate.gateAlert" -}}
{{- $gate := `{{ $labels.namespace }}/{{ $labels.gate }}` }}
{{- $reason := print `{{ with printf "` (default "rolloutgate_info" .reasonFrom) `{namespace=%q,gate=%q}" $labels.namespace $labels.gate | query }} ({{ . | first | label "reason" }}){{ end }}` }}
{{- $rolledBack := `{{ if printf "rolloutgate_rolled_back{namespace=%q,gate=%q}" $labels.namespace $labels.gate | query }}. Its release was rolled back{{ end }}` }}
{{- $see := print "See: rolloutgate " (default `explain {{ $labels.gate }}` .see) ` -n {{ $labels.namespace }}` }}
{{- include "rolloutgate.alert" (dict "root" .root "name" .name "expr" (include "rolloutgate.withGateLabels" .)
      "summary" (printf "Gate %s %s%s%s" $gate .says $reason $rolledBack) "description" (printf "%s %s" .means $see)) }}
{{- end }}
