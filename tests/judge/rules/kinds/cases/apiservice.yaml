object:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  status: {conditions: [{type: Available, status: "True"}]}
cases:
  available: {reason: RolloutComplete}
  new: {status: null, reason: NoStatus}
  its pods are starting:
    status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
    reason: ConditionNotMet
    says: MissingEndpoints
