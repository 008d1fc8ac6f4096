object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {generation: 2}
  spec: {listeners: [{name: https}]}
  status:
    conditions:
    - &accepted {type: Accepted, status: "True", observedGeneration: 2}
    - &programmed {type: Programmed, status: "True", observedGeneration: 2}
    listeners:
    - &https {name: https, conditions: [*accepted, *programmed, {type: Conflicted, status: "False", observedGeneration: 2}]}
cases:
  programmed: {reason: RolloutComplete}
  at an older API version: {apiVersion: gateway.networking.k8s.io/v1beta1, reason: RolloutComplete}
  as the CRD defaults it:
    status:
      conditions: [{type: Accepted, status: Unknown, reason: Pending, message: Waiting for controller}]
      listeners: null
    reason: ConditionNotMet
    says: Waiting for controller
  accepted only: {status: {conditions: [*accepted]}, reason: NoStatus}
  edited: {metadata: {generation: 3}, reason: stale}
  programmed before this edit: {status: {conditions: [*accepted, {<<: *programmed, observedGeneration: 1}]}, reason: stale}
  a listener programmed before this edit:
    status: {listeners: [{name: https, conditions: [{<<: *programmed, observedGeneration: 1}]}]}
    reason: stale
  another controller's old condition:
    status: {conditions: [*accepted, *programmed, {type: example.com/DNS, status: "False", observedGeneration: 1}]}
    reason: RolloutComplete
  no address yet:
    status: {conditions: [*accepted, {<<: *programmed, status: "False", reason: AddressNotAssigned}]}
    reason: ConditionNotMet
  an address that cannot be used:
    status: {conditions: [*accepted, {<<: *programmed, status: "False", reason: AddressNotUsable}]}
    reason: TargetFailed
  refused:
    status: {conditions: [{<<: *accepted, status: "False", reason: InvalidParameters}]}
    reason: TargetFailed
    says: InvalidParameters
  refused before this edit:
    status: {conditions: [{<<: *accepted, status: "False", reason: InvalidParameters, observedGeneration: 1}]}
    reason: stale
  a listener without a status: {spec: {listeners: [{name: https}, {name: grpc}]}, reason: NoStatus, says: listener grpc}
  a listener waits for its certificate:
    status:
      listeners:
      - name: https
        conditions:
        - {<<: *programmed, status: "False", reason: Invalid}
        - {type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, observedGeneration: 2}
    reason: ConditionNotMet
    says: "listener https: ResolvedRefs is False (InvalidCertificateRef)"
  a listener in conflict:
    status: {listeners: [{name: https, conditions: &conflict [{type: Conflicted, status: "True", observedGeneration: 2}]}]}
    reason: TargetFailed
  a removed listener in conflict: {status: {listeners: [*https, {name: old, conditions: *conflict}]}, reason: RolloutComplete}
