# A chart that you do not own, with a gate beside it. Change both marked lines with every change to the HelmRelease.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: shop
  namespace: shop
spec:
  interval: 10m
  chart:
    spec:
      chart: shop
      version: 1.4.2
      sourceRef: {kind: HelmRepository, name: charts}
  postRenderers:
    - kustomize:
        patches:
          # On the workloads and not on their pod templates, so it restarts no pod.
          - target: {kind: Deployment|StatefulSet|DaemonSet}
            patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata:
                name: any
                annotations:
                  example.com/release: 1.4.2-a # the release
---
apiVersion: rolloutgate.io/v1alpha1
kind: RolloutGate
metadata:
  name: shop
  namespace: shop
spec:
  release: &release 1.4.2-a # the release
  targets:
    # Add an entry for each other kind of workload in the chart. Flux puts this label on all that it releases.
    - kind: Deployment
      selector:
        matchLabels: {helm.toolkit.fluxcd.io/name: shop}
      expect:
        annotations: {example.com/release: *release}
