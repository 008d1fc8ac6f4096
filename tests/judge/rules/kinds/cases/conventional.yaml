object:
  apiVersion: example.com/v1
  kind: Database
  metadata: {generation: 2}
  status: {observedGeneration: 2, conditions: [&ready {type: Ready, status: "True"}]}
cases:
  ready: {reason: RolloutComplete}
  available: {status: {conditions: [&available {type: Available, status: "True"}]}, reason: RolloutComplete}
  succeeded: {status: {conditions: [{type: Succeeded, status: "True"}]}, reason: RolloutComplete}
  available but not ready:
    status: {conditions: [*available, &unready {type: Ready, status: "False", reason: Restoring}]}
    reason: ConditionNotMet
    says: Ready is False (Restoring)
  reconciling: {status: {conditions: [*ready, {type: Reconciling, status: "True"}]}, reason: ConditionNotMet}
  degraded: {status: {conditions: [*ready, {type: Degraded, status: "True"}]}, reason: ConditionNotMet}
  stalled: {status: {conditions: [*ready, &stalled {type: Stalled, status: "True"}]}, reason: TargetFailed}
  not stalled: {status: {conditions: [*ready, &moving {type: Stalled, status: "False"}]}, reason: RolloutComplete}
  failed: {status: {conditions: [{type: Failed, status: "True", message: no disk}]}, reason: TargetFailed, says: no disk}
  stalled before this edit:
    {status: {conditions: [*ready, &old {<<: *stalled, observedGeneration: 1}]}, reason: ConditionNotMet}
  stalled before this edit, and failed on it:
    {status: {conditions: [*old, {type: Failed, status: "True", observedGeneration: 2}]}, reason: TargetFailed}
  stalled on this edit, and ready before it:
    status: {conditions: [&was {<<: *ready, observedGeneration: 1}, {<<: *stalled, observedGeneration: 2}]}
    reason: TargetFailed
  edited: {metadata: {generation: 3}, reason: stale}
  the condition is behind the status: {status: {conditions: [*was]}, reason: stale}
  the status is behind the condition:
    {status: {observedGeneration: 1, conditions: [{<<: *ready, observedGeneration: 2}]}, reason: RolloutComplete}
  no generation: {status: {observedGeneration: null}, reason: RolloutComplete, unverified: true}
  a generation as text: {status: {observedGeneration: "2"}, reason: RolloutComplete}
  an old generation as text: {status: {observedGeneration: "1"}, reason: stale}
  a generation that is no number: {status: {observedGeneration: latest}, reason: stale}
  a generation that is a boolean: {metadata: {generation: 1}, status: {observedGeneration: true}, reason: stale}
  a generation from the future: {status: {observedGeneration: 9}, reason: stale}
  no status: {status: null, reason: NoStatus}
  a status as text: {status: Ready, reason: NoStatus}
  a phase alone: {status: {phase: Ready, conditions: null}, reason: NoReadinessRule, says: readyWhen}
  conditions as a map: {status: {conditions: {Ready: {status: "True"}}}, reason: NoReadinessRule}
  one condition in place of a list: {status: {conditions: *ready}, reason: NoReadinessRule}
  conditions as words: {status: {conditions: [Ready, null]}, reason: NoReadinessRule}
  a condition without a status: {status: {conditions: [{type: Ready}]}, reason: ConditionNotMet, says: Unknown}
  a boolean for True: {status: {conditions: [{type: Ready, status: true}]}, reason: RolloutComplete}
  a boolean for False: {status: {conditions: [{type: Ready, status: false}]}, reason: ConditionNotMet}
  both ready and not: {status: {conditions: [*unready, *ready]}, reason: ConditionNotMet}
  both stalled and not: {status: {conditions: [*ready, *stalled, *moving]}, reason: TargetFailed}
  ready, but not synced: {status: {conditions: [*ready, {type: Synced, status: "False"}]}, reason: ConditionNotMet, says: Synced}
  ready and synced: {status: {conditions: [*ready, {type: Synced, status: "True"}]}, reason: RolloutComplete}
  not reconciled: {status: {conditions: [*available, {type: Reconciled, status: "False"}]}, reason: ConditionNotMet}
  not synced, under a prefix: {status: {conditions: [*ready, {type: ACK.ResourceSynced, status: "False"}]}, reason: ConditionNotMet}
  some other condition is false: {status: {conditions: [*ready, {type: BackupsSynced, status: "False"}]}, reason: RolloutComplete}
  timed out:
    status: {conditions: [*available, &late {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
    reason: TargetFailed
  timed out before this edit: {status: {conditions: [*available, {<<: *late, observedGeneration: 1}]}, reason: ConditionNotMet}
  no longer progressing: {status: {conditions: [*available, {<<: *late, reason: AsExpected}]}, reason: RolloutComplete}
  available on its old pods:
    status: {conditions: [*available, {type: Progressing, status: "True", reason: ReplicationControllerUpdated}]}
    reason: ConditionNotMet
  finished as a Deployment does:
    status: {conditions: [*available, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
    reason: RolloutComplete
  synced before this edit:
    {status: {conditions: [{<<: *ready, observedGeneration: 2}, {type: Synced, status: "True", observedGeneration: 1}]}, reason: stale}
