object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {generation: 2}
  status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}
cases:
  with an address: {reason: RolloutComplete}
  without one: {status: {loadBalancer: {ingress: []}}, reason: ConditionNotMet, says: readyWhen}
  with ports alone: {status: {loadBalancer: {ingress: [{ports: [{port: 80}]}]}}, reason: ConditionNotMet}
