object:
  apiVersion: elasticsearch.k8s.elastic.co/v1
  kind: Elasticsearch
  metadata: {generation: 2}
  spec: {version: 8.15.0}
  status:
    observedGeneration: 2
    phase: Ready
    health: green
    version: 8.15.0
    conditions: [{type: ReconciliationComplete, status: "True"}, {type: ResourcesAwareManagement, status: "False"}]
cases:
  ready and green: {reason: RolloutComplete}
  from an old operator: {status: {observedGeneration: null, conditions: null}, reason: RolloutComplete, unverified: true}
  edited: {metadata: {generation: 3}, reason: stale}
  new: {status: null, reason: NoStatus}
  green while applying changes: {status: {phase: ApplyingChanges}, reason: RollingOut, says: ApplyingChanges}
  migrating data: {status: {phase: MigratingData}, reason: RollingOut}
  stalled: {status: {phase: Stalled}, reason: TargetFailed, says: cannot shut down}
  invalid, with its reconciliation complete: {status: {phase: Invalid}, reason: TargetFailed, says: Events}
  yellow: {status: {health: yellow}, reason: ConditionNotMet, says: readyWhen}
  red: {status: {health: red}, reason: ConditionNotMet, says: red}
  no health: {status: {health: null}, reason: ConditionNotMet, says: unknown}
  a node on the old version: {status: {version: 8.14.3}, reason: RollingOut, says: "8.14.3, not 8.15.0"}
  still reconciling:
    status: {conditions: [{type: ReconciliationComplete, status: "False", message: Nodes upgrade in progress}]}
    reason: ConditionNotMet
    says: upgrade in progress
  another project's kind of this name: {apiVersion: kubedb.com/v1, reason: NoReadinessRule}
