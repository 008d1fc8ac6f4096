{{/* Names, labels and the list of shards, shared by every template. */}}

{{- define "rolloutgate.name" -}}
{{- default .Chart.Name .Values.nameOverride | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "rolloutgate.fullname" -}}
{{- $name := include "rolloutgate.name" . }}
{{- $full := ternary .Release.Name (printf "%s-%s" .Release.Name $name) (contains $name .Release.Name) }}
{{- default $full .Values.fullnameOverride | replace "." "-" | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* A Deployment's selector cannot be changed, so these must stay as they are in every later chart. */}}
{{- define "rolloutgate.selectorLabels" -}}
app.kubernetes.io/name: {{ include "rolloutgate.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "rolloutgate.shardLabels" -}}
{{ include "rolloutgate.selectorLabels" .root }}
rolloutgate.io/shard: {{ .shard.id | quote }}
{{- end }}

{{/* Takes a list: the root, then any maps of further labels. On a clash the chart's own win, then the earlier map. */}}
{{- define "rolloutgate.labels" -}}
{{- $root := first . }}
{{- $labels := include "rolloutgate.selectorLabels" $root | fromYaml }}
{{- $_ := set $labels "app.kubernetes.io/version" $root.Chart.AppVersion }}
{{- $_ = set $labels "app.kubernetes.io/managed-by" $root.Release.Service }}
{{- $_ = set $labels "helm.sh/chart" (printf "%s-%s" $root.Chart.Name $root.Chart.Version | replace "+" "_" | trunc 63) }}
{{- range append (rest .) $root.Values.commonLabels }}{{ $labels = merge $labels (default dict .) }}{{ end }}
{{- toYaml $labels }}
{{- end }}

{{- define "rolloutgate.serviceAccountName" -}}
{{- if .Values.serviceAccount.create }}
{{- default (include "rolloutgate.fullname" .) .Values.serviceAccount.name }}
{{- else }}
{{- required "serviceAccount.name is required when serviceAccount.create is false" .Values.serviceAccount.name }}
{{- end }}
{{- end }}

{{- define "rolloutgate.image" -}}
{{- with .Values.image }}{{ .repository }}:{{ default $.Chart.AppVersion .tag }}{{ with .digest }}@{{ . }}{{ end }}{{ end }}
{{- end }}

{{/* The shards as a JSON list, defaults filled in. `name` names a shard's Deployment, Service, budget and Lease. */}}
{{- define "rolloutgate.shards" -}}
{{- $shards := list }}
{{- range $id, $own := default (dict "default" dict) .Values.shards }}
  {{- $name := include "rolloutgate.fullname" $ }}
  {{- if ne $id "default" }}{{ $name = printf "%s-%s" $name $id }}{{ end }}
  {{- if gt (len $name) 63 }}
    {{- fail (printf "shard %s would be named %s, which is over 63 characters: set fullnameOverride" $id $name) }}
  {{- end }}
  {{- $shard := dict "id" $id "name" $name
        "namespaces" (dig "namespaces" (default list $.Values.watch.namespaces) $own)
        "gateSelector" (dig "gateSelector" (default "" $.Values.watch.gateSelector) $own)
        "replicaCount" (dig "replicaCount" $.Values.replicaCount $own)
        "resources" (mergeOverwrite (deepCopy (default dict $.Values.resources)) (default dict $own.resources)) }}
  {{- if and (eq $.Values.rbac.scope "Namespaced") (not $shard.namespaces) }}
    {{- fail (printf "rbac.scope=Namespaced needs watch.namespaces, or shards.%s.namespaces" $id) }}
  {{- end }}
  {{- if and (eq $.Values.rbac.scope "Namespaced") (gt (len (uniq $shard.namespaces)) 100) }}
    {{- fail (printf "shard %s has %d namespaces, and with rbac.scope=Namespaced the limit is 100: split them between shards, or use rbac.scope=Cluster" $id (len (uniq $shard.namespaces))) }}
  {{- end }}
  {{- range $shards }}{{ include "rolloutgate.refuseOverlap" (list . $shard) }}{{ end }}
  {{- $shards = append $shards $shard }}
{{- end }}
{{- toJson $shards }}
{{- end }}

{{/* The namespaces that some shard watches, as a JSON list. An empty list stands for all namespaces. */}}
{{- define "rolloutgate.watchedNamespaces" -}}
{{- $watched := list }}
{{- $everywhere := false }}
{{- range include "rolloutgate.shards" . | fromJsonArray }}
  {{- $watched = concat $watched .namespaces }}
  {{- if not .namespaces }}{{ $everywhere = true }}{{ end }}
{{- end }}
{{- toJson (ternary list $watched $everywhere) }}
{{- end }}

{{/* Two leaders would both write a shared gate. Only overlaps that need no selector arithmetic are caught. */}}
{{- define "rolloutgate.refuseOverlap" -}}
{{- $a := first . }}
{{- $b := last . }}
{{- $sameNamespace := or (not $a.namespaces) (not $b.namespaces) }}
{{- range $a.namespaces }}{{ if has . $b.namespaces }}{{ $sameNamespace = true }}{{ end }}{{ end }}
{{- if and $sameNamespace (or (not $a.gateSelector) (not $b.gateSelector) (eq $a.gateSelector $b.gateSelector)) }}
  {{- fail (printf "shards %s and %s would judge the same gates: give them separate namespaces or selectors" $a.id $b.id) }}
{{- end }}
{{- end }}
