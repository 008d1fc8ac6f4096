object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {generation: 2}
  status: {observedGeneration: 2, disruptionsAllowed: 1, conditions: [{type: DisruptionAllowed, status: "True"}]}
cases:
  allows a disruption: {reason: RolloutComplete}
  allows none:
    status: {disruptionsAllowed: 0, conditions: [{type: DisruptionAllowed, status: "False", reason: InsufficientPods}]}
    reason: RolloutComplete
  new, with a status of zeros: {status: {observedGeneration: null, disruptionsAllowed: 0, conditions: null}, reason: stale}
  edited: {metadata: {generation: 3}, reason: stale}
  cannot be worked out, so its generation never moves:
    status:
      observedGeneration: 1
      conditions: [{type: DisruptionAllowed, status: "False", reason: SyncFailed, message: found no controllers for pod}]
    reason: TargetFailed
    says: found no controllers
