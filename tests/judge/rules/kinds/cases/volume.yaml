object: {apiVersion: v1, kind: PersistentVolume, status: {phase: Bound}}
cases:
  bound: {reason: RolloutComplete}
  available: {status: {phase: Available}, reason: RolloutComplete}
  pending: {status: {phase: Pending}, reason: ConditionNotMet, says: Pending}
  released: {status: {phase: Released}, reason: ConditionNotMet, says: claimRef}
  failed: {status: {phase: Failed, message: no deleter found.}, reason: TargetFailed, says: no deleter found}
  no status: {status: null, reason: NoStatus}
