object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  status: {conditions: [&able {type: AbleToScale, status: "True"}, &active {type: ScalingActive, status: "True"}]}
cases:
  active: {reason: RolloutComplete}
  at its maximum: {status: {conditions: [*able, *active, {type: ScalingLimited, status: "True"}]}, reason: RolloutComplete}
  new: {status: {conditions: null, desiredReplicas: 0}, reason: NoStatus}
  before its first metrics: {status: {conditions: [*able]}, reason: ConditionNotMet}
  its workload is gone:
    status: {conditions: [{type: AbleToScale, status: "False", reason: FailedGetScale}, *active]}
    reason: ConditionNotMet
    says: scaleTargetRef
  new pods have no metrics:
    status: {conditions: [*able, {type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]}
    reason: ConditionNotMet
    says: FailedGetResourceMetric
  shares its pods with another:
    status: {conditions: [*able, {type: ScalingActive, status: "False", reason: AmbiguousSelector}]}
    reason: TargetFailed
  its workload is scaled to zero:
    status: {conditions: [*able, {type: ScalingActive, status: "False", reason: ScalingDisabled}]}
    reason: RolloutComplete
    says: scaled to zero
  its floor was raised:
    {spec: {minReplicas: 3}, status: {currentReplicas: 1, desiredReplicas: 1}, reason: RollingOut, says: minReplicas is 3}
  it is scaling up to its floor: {spec: {minReplicas: 3}, status: {currentReplicas: 1, desiredReplicas: 3}, reason: RollingOut}
  its ceiling was lowered: {spec: {maxReplicas: 3}, status: {currentReplicas: 5, desiredReplicas: 5}, reason: RollingOut}
  it is scaling within its bounds:
    {spec: {minReplicas: 3, maxReplicas: 5}, status: {currentReplicas: 3, desiredReplicas: 5}, reason: RolloutComplete}
  there is no metrics API:
    status:
      conditions: [*able, {type: ScalingActive, status: "False", message: "the server could not find the requested resource (get pods.metrics.k8s.io)"}]
    reason: ConditionNotMet
    says: metrics-server
  its pods have no requests:
    status: {conditions: [*able, {type: ScalingActive, status: "False", message: missing request for cpu}]}
    reason: ConditionNotMet
    says: set one on every container
  it reads the metrics that it names:
    spec: {metrics: [&cpu {type: Resource, resource: {name: cpu}}, &queue {type: External, external: {metric: {name: queue}}}]}
    status: {currentMetrics: [*cpu, *queue]}
    reason: RolloutComplete
  a metric was added: {spec: {metrics: [*cpu, *queue]}, status: {currentMetrics: [*cpu]}, reason: RollingOut}
  one metric of two is missing: {spec: {metrics: [*cpu, *queue]}, status: {currentMetrics: [*cpu, {type: ""}]}, reason: RolloutComplete}
