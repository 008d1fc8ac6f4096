object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {generation: 2}
  spec: {parentRefs: [&edge {name: edge}]}
  status:
    parents:
    - &report
      parentRef: {group: gateway.networking.k8s.io, kind: Gateway, namespace: shop, name: edge}
      conditions:
      - &accepted {type: Accepted, status: "True", observedGeneration: 2}
      - &resolved {type: ResolvedRefs, status: "True", observedGeneration: 2}
cases:
  accepted: {reason: RolloutComplete}
  by a controller that names no generation:
    status: {parents: [{parentRef: *edge, conditions: [{type: Accepted, status: "True"}]}]}
    reason: RolloutComplete
    unverified: true
  edited: {metadata: {generation: 3}, reason: stale}
  new: {status: null, reason: NoStatus, says: parent Gateway shop/edge}
  no parents: {spec: {parentRefs: []}, reason: ConditionNotMet, says: parentRefs}
  default gateways: {spec: {parentRefs: [], useDefaultGateways: All}, reason: RolloutComplete}
  default gateways, but none: {spec: {parentRefs: [], useDefaultGateways: All}, status: null, reason: ConditionNotMet}
  a second parent is silent: {spec: &two {parentRefs: [*edge, {name: inner}]}, reason: NoStatus, says: shop/inner}
  a second parent accepts:
    {spec: *two, status: {parents: [*report, {<<: *report, parentRef: {name: inner}}]}, reason: RolloutComplete}
  a second parent is behind:
    spec: *two
    status: &behind {parents: [*report, {parentRef: {name: inner}, conditions: [{<<: *accepted, observedGeneration: 1}]}]}
    reason: stale
  a former parent is behind: {status: *behind, reason: RolloutComplete}
  a namesake in another namespace: {spec: {parentRefs: [{name: edge, namespace: infra}]}, reason: NoStatus}
  another section: {spec: {parentRefs: [{name: edge, sectionName: https}]}, reason: NoStatus, says: section https}
  a Service of the same name: {spec: {parentRefs: [{group: "", kind: Service, name: edge}]}, reason: NoStatus}
  refused:
    status: {parents: [{parentRef: *edge, conditions: [{<<: *accepted, status: "False", reason: NotAllowedByListeners}]}]}
    reason: TargetFailed
    says: NotAllowedByListeners
  pending:
    status: {parents: [{parentRef: *edge, conditions: [{<<: *accepted, status: "False", reason: Pending}]}]}
    reason: ConditionNotMet
  its backend may be coming:
    status: {parents: [{parentRef: *edge, conditions: [*accepted, {<<: *resolved, status: "False", reason: BackendNotFound}]}]}
    reason: ConditionNotMet
    says: BackendNotFound
  its backend is not granted:
    status: {parents: [{parentRef: *edge, conditions: [*accepted, {<<: *resolved, status: "False", reason: RefNotPermitted}]}]}
    reason: TargetFailed
  fell back to its last good rules:
    status:
      parents:
      - parentRef: *edge
        conditions:
        - {<<: *accepted, observedGeneration: 1}
        - &partial {type: PartiallyInvalid, status: "True", message: Fall Back, observedGeneration: 2}
    reason: TargetFailed
    says: Fall Back
  fell back before this edit:
    status: {parents: [{parentRef: *edge, conditions: [*accepted, {<<: *partial, observedGeneration: 1}]}]}
    reason: stale
  an answer without the port: {spec: {parentRefs: [{name: edge, port: 443}]}, reason: RolloutComplete}
  an answer for another port:
    {spec: {parentRefs: [{name: edge, port: 443}]}, status: {parents: [{<<: *report, parentRef: {name: edge, port: 80}}]}, reason: NoStatus}
  an answer for each listener:
    {status: {parents: [{<<: *report, parentRef: {name: edge, sectionName: https}}]}, reason: RolloutComplete}
