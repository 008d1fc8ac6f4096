object:
  apiVersion: v1
  kind: Service
  spec: {type: LoadBalancer, clusterIP: 10.96.0.7}
  status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
cases:
  balancer with an IP: {reason: RolloutComplete}
  balancer with a host name: {status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}, reason: RolloutComplete}
  balancer pending: {status: {loadBalancer: {ingress: null}}, reason: ConditionNotMet, says: no address}
  balancer with an empty entry: {status: {loadBalancer: {ingress: [{}]}}, reason: ConditionNotMet}
  cluster IP: {spec: {type: ClusterIP}, status: null, reason: RolloutComplete}
  node port: {spec: {type: NodePort}, status: null, reason: RolloutComplete}
  no cluster IP: {spec: {type: ClusterIP, clusterIP: ""}, reason: ConditionNotMet, says: no cluster IP}
  headless: {spec: {type: ClusterIP, clusterIP: None}, status: null, reason: RolloutComplete, says: headless}
  external name: {spec: {type: ExternalName, clusterIP: null}, status: null, reason: RolloutComplete}
