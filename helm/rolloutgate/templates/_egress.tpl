{{/* What the NetworkPolicy lets out. Each of these gives a JSON list. */}}

{{/* The rules in networkPolicy.egress, then those that the configured checks and destinations need. */}}
{{- define "rolloutgate.egress" -}}
{{- $given := default list .Values.networkPolicy.egress }}
{{- $file := (include "rolloutgate.config" . | fromJson).file }}
{{- $checks := default dict $file.checks }}
{{- $servers := list }}
{{- range $checks.prometheus }}{{ $servers = append $servers . }}{{ end }}
{{- range $file.notifications }}{{ $servers = append $servers . }}{{ end }}
{{- $rules := list }}
{{- $needsDns := false }}
{{- range $servers }}
  {{- /* With no url, it is the public GitHub or GitLab, or in a urlFile, which the chart cannot read. */}}
  {{- $address := include "rolloutgate.address" (default "https://unknown.example.com" .url) | fromJson }}
  {{- $rule := dict "ports" (list (dict "protocol" "TCP" "port" $address.port)) }}
  {{- if regexMatch `^(\[.*|[0-9]+(\.[0-9]+){3})$` $address.host }}
    {{- $cidr := printf "%s/%d" (trimAll "[]" $address.host) (ternary 128 32 (hasPrefix "[" $address.host)) }}
    {{- $rules = append $rules (set $rule "to" (list (dict "ipBlock" (dict "cidr" $cidr)))) }}
  {{- else if ne $address.host "localhost" }}
    {{- /* A policy cannot name a host, and even a Service may lead out of the cluster. */}}
    {{- $needsDns = true }}
    {{- $rules = append $rules $rule }}
    {{- /* A policy sees the pod's port, which need not be the Service's. */}}
    {{- with include "rolloutgate.serviceNamespace" (list $address.host $.Release.Namespace) | fromJsonArray }}
      {{- $rules = concat $rules (include "rolloutgate.egressToPods" . | fromJsonArray) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if $needsDns }}{{ $rules = concat $rules (include "rolloutgate.egressToDns" . | fromJsonArray) }}{{ end }}
{{- if $checks.http }}
  {{- $watched := include "rolloutgate.watchedNamespaces" . | fromJsonArray }}
  {{- $rules = concat $rules (include "rolloutgate.egressToPods" $watched | fromJsonArray) }}
{{- end }}
{{- toJson (concat $given (uniq $rules) | default list) }}
{{- end }}

{{/*
Takes a host and the release's namespace. Gives the namespace of the Service that the host may name, if any: it has the
form SERVICE, SERVICE.NAMESPACE or SERVICE.NAMESPACE.svc, the last with any cluster domain.
*/}}
{{- define "rolloutgate.serviceNamespace" -}}
{{- $host := first . }}
{{- $found := list }}
{{- if not (contains "." $host) }}{{ $found = list (last .) }}{{ end }}
{{- $label := `([a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?)` }}
{{- range list (printf `^[^.]+\.%s$` $label) (printf `^.+?\.%s\.svc(\..*)?$` $label) }}
  {{- if regexMatch . $host }}{{ $found = list (regexReplaceAll . $host "${1}") }}{{ end }}
{{- end }}
{{- toJson $found }}
{{- end }}

{{/* Every TCP port of the pods in a list of namespaces. An empty list stands for all namespaces. */}}
{{- define "rolloutgate.egressToPods" -}}
{{- $named := dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" (uniq . | sortAlpha) }}
{{- $selector := ternary dict (dict "matchExpressions" (list $named)) (empty .) }}
{{- toJson (list (dict "to" (list (dict "namespaceSelector" $selector)) "ports" (list (dict "protocol" "TCP")))) }}
{{- end }}

{{/* A rule for port 53 in networkPolicy.egress may have been narrowed on purpose, so none is added beside it. */}}
{{- define "rolloutgate.egressToDns" -}}
{{- $rules := list (dict "ports" (list (dict "protocol" "UDP" "port" 53) (dict "protocol" "TCP" "port" 53))) }}
{{- range .Values.networkPolicy.egress }}
  {{- range .ports }}{{ if eq (toString .port) "53" }}{{ $rules = list }}{{ end }}{{ end }}
{{- end }}
{{- if .Capabilities.APIVersions.Has "security.openshift.io/v1" }}
  {{- /* OpenShift's DNS pods listen on 5353. */}}
  {{- $ports := list (dict "protocol" "UDP" "port" 5353) (dict "protocol" "TCP" "port" 5353) }}
  {{- $rule := include "rolloutgate.egressToPods" (list "openshift-dns") | fromJsonArray | first }}
  {{- $rules = append $rules (set $rule "ports" $ports) }}
{{- end }}
{{- toJson $rules }}
{{- end }}
