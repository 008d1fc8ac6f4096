{{- $config := include "rolloutgate.config" . | fromJson }}
{{- $annotations := deepCopy (default dict .Values.podAnnotations) }}
{{- $volumes := default list .Values.volumes }}
{{- $mounts := default list .Values.volumeMounts }}
{{- if $config.file }}
{{- /* The file is read once, so a change needs new pods. Its credentials are read at each use. */}}
{{- $_ := set $annotations "checksum/config" (toJson $config.file | sha256sum) }}
{{- $sources := prepend $config.mounted (dict "secret" (dict "name" (include "rolloutgate.configSecretName" .))) }}
{{- /* Mode 0444, since the user id is left to the image or the platform. No subPath, which would never be updated. */}}
{{- $volumes = append $volumes (dict "name" "rolloutgate-config" "projected" (dict "defaultMode" 0444 "sources" $sources)) }}
{{- $mounts = append $mounts (dict "name" "rolloutgate-config" "mountPath" (include "rolloutgate.configFolder" .) "readOnly" true) }}
{{- end }}
{{- range $shard := include "rolloutgate.shards" . | fromJsonArray }}
{{- $selector := include "rolloutgate.shardLabels" (dict "root" $ "shard" $shard) | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $shard.name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "rolloutgate.labels" (list $ $selector) | nindent 4 }}
spec:
  replicas: {{ int $shard.replicaCount }}
  revisionHistoryLimit: 5
  strategy:
    # An old pod stops only once its replacement has a current view and can take the Lease.
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- toYaml $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "rolloutgate.labels" (list $ $selector $.Values.podLabels) | nindent 8 }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "rolloutgate.serviceAccountName" $ | quote }}
      automountServiceAccountToken: true
      enableServiceLinks: false
      {{- with $.Values.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- with $.Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- range . }}
        {{- $constraint := set (deepCopy .) "labelSelector" (default (dict "matchLabels" $selector) .labelSelector) }}
        {{- list $constraint | toYaml | nindent 8 }}
        {{- end }}
      {{- end }}
      {{- with $volumes }}
      volumes:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: operator
          image: {{ include "rolloutgate.image" $ | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - run
            # Even one replica needs the Lease: it overlaps with its successor in an upgrade.
            - --leader-elect
            - --lease-name={{ $shard.name }}
            - --metrics-port={{ int $.Values.ports.metrics }}
            - --health-port={{ int $.Values.ports.health }}
            - --log-format={{ $.Values.log.format }}
            - --log-level={{ $.Values.log.level }}
            {{- range $shard.namespaces }}
            - --namespace={{ . }}
            {{- end }}
            {{- with $shard.gateSelector }}
            - {{ printf "--gate-selector=%s" . | quote }}
            {{- end }}
            {{- if $.Values.allowCrossNamespaceTargets }}
            - --allow-cross-namespace-targets
            {{- end }}
            {{- range $.Values.metricLabels }}
            - --metric-labels={{ . }}
            {{- end }}
            {{- if $config.file }}
            - --config={{ include "rolloutgate.configFolder" $ }}/config.json
            {{- end }}
            {{- range $.Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            {{- with $.Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: {{ int $.Values.ports.metrics }}, protocol: TCP}
            - {name: health, containerPort: {{ int $.Values.ports.health }}, protocol: TCP}
          {{- range $field := list "startupProbe" "livenessProbe" "readinessProbe" "securityContext" }}
          {{- with get $.Values $field }}
          {{- dict $field . | toYaml | nindent 10 }}
          {{- end }}
          {{- end }}
          {{- with $shard.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with $mounts }}
          volumeMounts:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
{{- end }}
