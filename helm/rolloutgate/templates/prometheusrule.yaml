{{- if .Values.prometheusRule.enabled }}
{{- $names := list }}
{{- range include "rolloutgate.shards" . | fromJsonArray }}{{ $names = append $names .name }}{{ end }}
{{- $jobs := printf "job=~%q" (join "|" $names) }}
{{- $state := dict "metric" "rolloutgate_state" "jobs" $jobs }}
{{- $failed := include "rolloutgate.gateSeries" (set $state "match" `state="Failed"`) }}
{{- $degraded := include "rolloutgate.gateSeries" (set $state "match" `state="Degraded"`) }}
{{- $progressing := include "rolloutgate.gateSeries" (set $state "match" `state="Progressing"`) }}
{{- $suspended := include "rolloutgate.gateSeries" (dict "metric" "rolloutgate_info" "jobs" $jobs "match" `reason="Suspended"`) }}
{{- $unavailable := include "rolloutgate.gateSeries" (dict "metric" "rolloutgate_targets_unavailable" "jobs" $jobs) }}
{{- $unreadable := include "rolloutgate.gateSeries" (dict "metric" "rolloutgate_targets_unreadable" "jobs" $jobs) }}
{{- $blocked := include "rolloutgate.gateSeries" (dict "metric" "rolloutgate_adoption_blocked" "jobs" $jobs "warmUp" "1m") }}
{{- $absent := list }}
{{- range $names }}
{{- $absent = append $absent (printf `label_replace(absent(rolloutgate_leader{job=%q} == 1), "job", %q, "", "")` . .) }}
{{- end }}
{{- $writes := "sum by (job) (rate(rolloutgate_status_writes_total{%s}[5m]))" }}
{{- /* An average, because a new leader takes a source for up until its own first query fails. */}}
{{- $sourceUp := printf "avg_over_time(rolloutgate_check_source_up{%s}[3m])" $jobs }}
{{- /* The window spans a failover. A destination that takes every message is only being paced, however long its queue. */}}
{{- $waited := printf "max by (job, destination) (max_over_time(rolloutgate_notifications_oldest_seconds{%s}[3m])) > 600" $jobs }}
{{- $sent := "sum by (job, destination) (increase(rolloutgate_notifications_total{result=%q, %s}[10m])) > 0" }}
{{- $paced := printf "%s\nunless\n%s" (printf $sent "delivered" $jobs) (printf $sent "failed" $jobs) }}
{{- /* NotConfigured follows from an edit of the configuration. increase() misses what a new pod drops before its first scrape. */}}
{{- $drops := printf `rolloutgate_notifications_dropped_total{reason!="NotConfigured", %s}` $jobs }}
{{- $newPod := printf "time() - process_start_time_seconds{%s} < 3600" $jobs }}
{{- $dropped := printf "increase(%s[1h]) > 0\nor\n(%s > 0 and on (job, instance) %s)" $drops $drops $newPod }}

{{- $gateRules := print
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateFailed"
    "expr" (print $failed " == 1")
    "says" "has failed"
    "means" "The release did not roll out, and older pods may still be serving. Or it did, and failed a check. After a rollback, the gate stays Failed until the next release."))
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateDegraded"
    "expr" (print $degraded " == 1")
    "says" "is degraded"
    "means" "A release that had passed is no longer healthy."))
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateProgressingTooLong"
    "expr" (print $progressing " == 1\nunless\n" $suspended)
    "says" "has been progressing too long"
    "means" "The rollout is slow, or is waiting for a person. After a rollback, the gate waits for the next release."))
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateTargetUnavailable"
    "expr" (print $unavailable " > 0")
    "says" "has a target with no available pod"
    "means" "A released workload wants pods and has none available: it is down."))
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateTargetUnreadable"
    "expr" (print $unreadable " > 0")
    "says" "has a target that the operator cannot read"
    "means" "The gate keeps its last verdict, whatever happens to that target."))
  (include "rolloutgate.gateAlert" (dict "root" . "jobs" $jobs
    "name" "RolloutGateAdoptionBlocked"
    "expr" (print $blocked " == 1")
    "reasonFrom" "rolloutgate_adoption_blocked"
    "see" "adopt"
    "says" "cannot be made or kept up to date by adoption"
    "means" "A release has no gate, or one that no longer follows its workloads."))
}}

{{- $operatorRules := print
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateOperatorAbsent"
    "expr" (join "\nor\n" $absent)
    "summary" `Operator {{ $labels.job }} has no leader, or is not being scraped`
    "description" "Its gates keep their last verdict, new releases wait, and no gate alert can fire."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateViewStale"
    "expr" (printf "max by (job) (rolloutgate_view_stale{%s} and on (job, instance) rolloutgate_leader == 1) == 1" $jobs)
    "summary" `Operator {{ $labels.job }} has a stale view of the cluster`
    "description" "The leader gives no new verdict until its watches recover, so releases wait."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateWatchFailing"
    "expr" (printf "min by (job, resource) (rolloutgate_watch_healthy{%s}) == 0" $jobs)
    "summary" `Operator {{ $labels.job }} cannot watch {{ $labels.resource }}`
    "description" "Gates that depend on this resource wait. If the pod is a standby, it could not take over."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateStatusWritesFailing"
    "expr" (printf "%s\n/\n%s\n> 0.1" (printf $writes (print `result="error", ` $jobs)) (printf $writes $jobs))
    "summary" `Operator {{ $labels.job }} fails {{ $value | humanizePercentage }} of its status writes`
    "description" "Verdicts are not reaching their gates, so releases wait."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateReconcileErrors"
    "expr" (printf "sum by (job) (rate(rolloutgate_reconcile_errors_total{%s}[10m])) > 0" $jobs)
    "summary" `Operator {{ $labels.job }} keeps failing to judge a gate`
    "description" "That gate keeps its last status. The leader's log names it."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateCheckSourceDown"
    "expr" (printf "min by (job, source) (%s) < 0.5" $sourceUp)
    "summary" `Operator {{ $labels.job }} gets no samples from source {{ $labels.source }}`
    "description" "Gates whose checks query it wait as CheckUnavailable. Their messages give the cause."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateNotificationsFailing"
    "expr" (printf "%s\nunless (\n%s\n)" $waited (indent 2 $paced))
    "summary" `Operator {{ $labels.job }} cannot deliver to destination {{ $labels.destination }}`
    "description" "Changes of state are waiting, and are dropped after two hours of tries. The leader's log gives the cause."))
  (include "rolloutgate.alert" (dict "root" .
    "name" "RolloutGateNotificationsDropped"
    "expr" (printf "sum by (job, destination, reason) (\n%s\n)" (indent 2 $dropped))
    "summary" `Operator {{ $labels.job }} dropped changes for destination {{ $labels.destination }} ({{ $labels.reason }})`
    "description" "It will never be told of them. Each gate that is affected has a NotificationDropped Event."))
}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "rolloutgate.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "rolloutgate.labels" (list . .Values.prometheusRule.labels) | nindent 4 }}
spec:
  groups:
    - name: rolloutgate.gates
      rules:
        {{- default "[]" (trim $gateRules) | nindent 8 }}
    - name: rolloutgate.operator
      rules:
        {{- default "[]" (trim $operatorRules) | nindent 8 }}
{{- end }}
