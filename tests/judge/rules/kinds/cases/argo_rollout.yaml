object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {generation: 2}
  spec: {replicas: 3}
  status:
    observedGeneration: "2"
    phase: Healthy
    currentPodHash: 7bf8
    stableRS: 7bf8
    conditions: [{type: Available, status: "True"}]
cases:
  healthy: {reason: RolloutComplete}
  edited: {metadata: {generation: 3}, reason: stale}
  a hash for a generation: {status: {observedGeneration: 6d5f9b}, reason: stale}
  no generation: {status: {observedGeneration: null}, reason: NoStatus}
  no phase: {status: {phase: null}, reason: NoReadinessRule}
  available in mid-canary: {status: {phase: Progressing, message: more replicas}, reason: RollingOut, says: more replicas}
  healthy but not promoted: {status: {stableRS: 55c4}, reason: RollingOut, says: not promoted}
  no hashes: {status: {stableRS: null, currentPodHash: null}, reason: RollingOut}
  paused:
    status: {phase: Paused, message: CanaryPauseStep, controllerPause: true, pauseConditions: [{reason: CanaryPauseStep}]}
    reason: Paused
    says: CanaryPauseStep
  just promoted: {status: {phase: Paused, controllerPause: true}, reason: RollingOut, says: resuming}
  just aborted: {status: {phase: Paused, abort: true}, reason: TargetFailed, says: aborted}
  retried after an abort: {status: {phase: Progressing, abort: false}, reason: RollingOut}
  degraded: {status: {phase: Degraded, message: ProgressDeadlineExceeded}, reason: TargetFailed, says: ProgressDeadline}
  degraded before this edit: {metadata: {generation: 3}, status: {phase: Degraded}, reason: stale}
  its workload has changed:
    metadata: &fifth {annotations: {rollout.argoproj.io/workload-generation: "5"}}
    spec: &referring {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
    status: {workloadObservedGeneration: "4"}
    reason: GenerationNotObserved
  its workload was never acted on: {metadata: *fifth, spec: *referring, reason: GenerationNotObserved}
  its workload is rolled out:
    {metadata: *fifth, spec: *referring, status: {workloadObservedGeneration: "5"}, reason: RolloutComplete}
  its workload does not exist: {spec: *referring, status: {phase: Degraded, message: InvalidSpec}, reason: TargetFailed}
  it no longer refers to a workload: {metadata: *fifth, reason: RolloutComplete}
