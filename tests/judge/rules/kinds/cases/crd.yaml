object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {generation: 2}
  status: {conditions: [&named {type: NamesAccepted, status: "True"}, &established {type: Established, status: "True"}]}
cases:
  established: {reason: RolloutComplete}
  new: {status: {conditions: null}, reason: NoStatus}
  installing:
    status: {conditions: [*named, {type: Established, status: "False", reason: Installing}]}
    reason: ConditionNotMet
    says: Installing
  established, but an update wants a name that is taken:
    status: {conditions: [*established, {type: NamesAccepted, status: "False", message: '"db" is already in use'}]}
    reason: TargetFailed
    says: already in use
  names undecided:
    status: {conditions: [*established, {type: NamesAccepted, status: Unknown}]}
    reason: ConditionNotMet
