# The one source of the CRD. tests/api/test_crd.py keeps it in step with operator/rolloutgate/api/.
# The API server runs validation rules on every status write too, so use a pattern or a bound wherever one will do.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rolloutgates.rolloutgate.io
spec:
  group: rolloutgate.io
  scope: Namespaced
  names:
    kind: RolloutGate
    listKind: RolloutGateList
    plural: rolloutgates
    singular: rolloutgate
    shortNames: [rgate]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - name: State
      type: string
      jsonPath: .status.state
      description: Progressing, Passed, Failed or Degraded.
    - name: Reason
      type: string
      jsonPath: .status.reason
      description: Why the gate is in this state.
    - name: Targets
      type: integer
      jsonPath: .status.metrics.targetsTotal
      description: Targets in all.
    - name: Ready
      type: integer
      jsonPath: .status.metrics.targetsReady
      description: Targets that have passed.
    - name: Pods
      type: integer
      jsonPath: .status.metrics.podsDesired
      description: Pods that the targets want.
    - name: Updated
      type: integer
      jsonPath: .status.metrics.podsUpdated
      description: Pods that have the new revision.
    - name: Available
      type: integer
      jsonPath: .status.metrics.podsAvailable
      description: Pods that are available.
    - name: Release
      type: string
      jsonPath: .status.attempt.release
      description: The release that the state speaks of.
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      description: When the gate was created.
    - name: Attempt
      type: integer
      jsonPath: .status.attempt.number
      description: The current attempt's number.
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.message
      description: The object, the cause and the remedy.
      priority: 1
    schema:
      openAPIV3Schema:
        description: >-
          A RolloutGate judges whether a release has rolled out. It reads the objects that it targets, never changes
          them, and reports Progressing, Passed, Failed or Degraded, with the cause. Wait for one with: kubectl wait
          rgate/NAME --for=condition=Ready
        type: object
        required: [spec]
        properties:
          apiVersion:
            description: rolloutgate.io/v1alpha1.
            type: string
          kind:
            description: RolloutGate.
            type: string
          metadata:
            type: object
          spec:
            description: >-
              What makes up the release, and how patient the gate is. Any change here begins a new attempt. The operator
              applies the defaults, so an unset field stays unset.
            type: object
            required: [targets]
            properties:
              targets:
                description: The objects that must all roll out. Together they may match at most 1000 objects.
                type: array
                minItems: 1
                maxItems: 256
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [kind]
                  x-kubernetes-validations:
                  - rule: has(self.name) != has(self.selector)
                    message: set exactly one of name and selector
                  properties:
                    kind:
                      description: >-
                        The kind, as in the object's own manifest: Deployment, Job, Certificate. Secret is refused.
                      type: string
                      minLength: 1
                      maxLength: 63
                    apiVersion:
                      description: >-
                        The group and version, such as cert-manager.io/v1. A custom kind needs it. Defaults to a
                        built-in kind's own.
                      type: string
                      maxLength: 128
                      pattern: '^(([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[a-z]([-a-z0-9]*[a-z0-9])?)?$'
                    name:
                      description: The name of one object. Set this or selector. No default.
                      type: string
                      maxLength: 253
                      pattern: '^[A-Za-z0-9][-A-Za-z0-9_.:@]*$'
                    selector:
                      description: >-
                        Chooses objects of this kind by their labels, and follows them as they come, go and change. It
                        skips pods that are terminating, evicted, or ended and left for their controller to replace,
                        Helm and Argo CD hooks, and Jobs owned by a CronJob. Set this or name. No default.
                      type: object
                      x-kubernetes-map-type: atomic
                      properties:
                        matchLabels:
                          description: Labels that an object must all have. No default.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 63}
                        matchExpressions:
                          description: Requirements that an object's labels must all meet. No default.
                          type: array
                          maxItems: 128
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required: [key, operator]
                            properties:
                              key:
                                description: The label's key.
                                type: string
                                maxLength: 317
                              operator:
                                description: How the label is tested.
                                type: string
                                enum: [In, NotIn, Exists, DoesNotExist]
                              values:
                                description: The values for In and NotIn. Exists and DoesNotExist take none. No default.
                                type: array
                                maxItems: 128
                                x-kubernetes-list-type: atomic
                                items: {type: string, maxLength: 63}
                    minMatches:
                      description: >-
                        With fewer matching objects than this, the target is NotFound. 0 makes the target optional.
                        Defaults to 1.
                      type: integer
                      minimum: 0
                      maximum: 1000
                    namespace:
                      description: >-
                        Where to look. Another namespace needs the operator's --allow-cross-namespace-targets, as does a
                        cluster-scoped kind other than CustomResourceDefinition and APIService. Defaults to the gate's
                        namespace.
                      type: string
                      maxLength: 63
                      pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
                    expect:
                      description: >-
                        What the object looks like in this release. Until it does, the target is AwaitingRelease, so an
                        older release cannot pass the gate. Only an expect that changes with every release is safe in
                        any apply order. No default: the gate judges whatever is there.
                      type: object
                      properties:
                        containers:
                          description: >-
                            Containers that the pod template must have. Kustomize's images transformer rewrites this
                            list too. No default.
                          type: array
                          maxItems: 128
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required: [name, image]
                            properties:
                              name:
                                description: The container's name.
                                type: string
                                minLength: 1
                                maxLength: 63
                              image:
                                description: >-
                                  The image that it must have. References are compared after Docker's defaults are
                                  filled in. A digest given here must match. Otherwise the repository and tag must, and
                                  a digest that a webhook added is ignored.
                                type: string
                                minLength: 1
                                maxLength: 512
                        initContainers:
                          description: Init containers that the pod template must have. No default.
                          type: array
                          maxItems: 128
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required: [name, image]
                            properties:
                              name:
                                description: The container's name.
                                type: string
                                minLength: 1
                                maxLength: 63
                              image:
                                description: >-
                                  The image that it must have. References are compared after Docker's defaults are
                                  filled in. A digest given here must match. Otherwise the repository and tag must, and
                                  a digest that a webhook added is ignored.
                                type: string
                                minLength: 1
                                maxLength: 512
                        labels:
                          description: Labels that the object must have. No default.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 63}
                        annotations:
                          description: >-
                            Annotations that the object must have, such as a release name or a hash of its manifest. No
                            default.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 4096}
                        podLabels:
                          description: Labels that the pod template must have. No default.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 63}
                        podAnnotations:
                          description: >-
                            Annotations that the pod template must have, such as a ConfigMap's checksum. No default.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 4096}
                        ignoreRegistry:
                          description: >-
                            Compares images without their registry, for clusters that rewrite them to a mirror. Defaults
                            to false.
                          type: boolean
                        release:
                          description: >-
                            Only for a target that is another RolloutGate: the spec.release that it must have. No
                            default.
                          type: string
                          maxLength: 253
                    minReady:
                      description: >-
                        How many of a workload's pods must be stable and available: a count, a percentage from 0% to
                        100% (rounded up), or MaxUnavailable for what the update strategy itself tolerates. 0 asks only
                        that the spec was observed, unless updatedPods is All. Defaults to 100%.
                      x-kubernetes-int-or-string: true
                      minimum: 0
                      maximum: 2147483647
                      maxLength: 14
                      pattern: '^((100|[1-9]?[0-9])%|[0-9]{1,9}|MaxUnavailable)$'
                    updatedPods:
                      description: >-
                        Which pods must have the new revision. PerStrategy honours a partition and waits under OnDelete.
                        All wants every pod updated, even where minReady lets some be unready. Any lets healthy pods of
                        older revisions count. Defaults to PerStrategy.
                      type: string
                      enum: [PerStrategy, All, Any]
                    ignoreNodes:
                      description: >-
                        For a DaemonSet, nodes whose pods are left out of the count, though never more than half of
                        them. A crash on such a node still counts. No default: every node counts.
                      type: object
                      properties:
                        notReady:
                          description: Leaves out nodes that are not Ready. Defaults to false.
                          type: boolean
                        cordoned:
                          description: Leaves out nodes that are cordoned. Defaults to false.
                          type: boolean
                        youngerThanSeconds:
                          description: Leaves out nodes that joined less than this long ago. Defaults to 0.
                          type: integer
                          minimum: 0
                          maximum: 2592000
                    waitForOldPods:
                      description: >-
                        Also waits until the terminating pods of older revisions are gone, or at zero replicas, those of
                        any revision. Defaults to false.
                      type: boolean
                    requireEndpoints:
                      description: For a Service, also waits until it has a ready endpoint. Defaults to false.
                      type: boolean
                    readyWhen:
                      description: >-
                        A CEL expression over self, the whole object, that replaces the kind's own rule: true passes,
                        and false waits as ConditionNotMet. It is tried after expect and the generation check. For
                        example: self.status.phase == 'Running'. No default.
                      type: string
                      minLength: 1
                      maxLength: 2048
                    failedWhen:
                      description: >-
                        A CEL expression over self, the whole object, that is tried before readyWhen or the kind's rule.
                        True is TargetFailed, which fails the gate after failureGraceSeconds. No default.
                      type: string
                      minLength: 1
                      maxLength: 2048
              release:
                description: >-
                  Your name for this release, such as a version or a commit. It appears in status, history and metrics.
                  By itself it does not stop an older release from passing: see expect. No default.
                type: string
                maxLength: 253
              source:
                description: >-
                  The commit that this release was made from, for commit statuses. A new commit begins an attempt. By
                  itself it does not stop an older release from passing: see expect. No default.
                type: object
                required: [repository, commit]
                properties:
                  repository:
                    description: Its path on GitHub or GitLab, such as owner/name.
                    type: string
                    maxLength: 255
                    pattern: '^\.*[-A-Za-z0-9_][-A-Za-z0-9_.]*(/\.*[-A-Za-z0-9_][-A-Za-z0-9_.]*)+$'
                  commit:
                    description: The commit's SHA. Give all of it.
                    type: string
                    maxLength: 64
                    pattern: '^[0-9a-fA-F]{7,64}$'
              stableSeconds:
                description: A pod counts once it has been ready this long with no restart. Defaults to 10.
                type: integer
                minimum: 0
                maximum: 2592000
              failureGraceSeconds:
                description: >-
                  How long a cause such as a crash loop must last, within this attempt, before it fails the gate. It is
                  named at once all the same. Defaults to 60.
                type: integer
                minimum: 0
                maximum: 2592000
              progressDeadlineSeconds:
                description: >-
                  Fails the gate after this long without progress. The clock stops while a Job's pod runs, while an old
                  pod is within its termination grace period, and while a person is awaited. Defaults to 600.
                type: integer
                minimum: 1
                maximum: 2592000
              deadlineSeconds:
                description: Fails the gate this long after the attempt began, with or without progress. No default.
                type: integer
                minimum: 1
                maximum: 2592000
              degradedAfterSeconds:
                description: >-
                  A passed gate turns Degraded after a shortfall has lasted this long. With no available pod, or with a
                  failing cause, failureGraceSeconds applies instead. Defaults to 120.
                type: integer
                minimum: 0
                maximum: 2592000
              afterPass:
                description: >-
                  Monitor goes on judging a passed gate, which may turn Degraded. Hold keeps it Passed until the next
                  attempt, for gates that only order other work. Defaults to Monitor.
                type: string
                enum: [Monitor, Hold]
              suspend:
                description: >-
                  Holds the gate at Progressing, with the reason Suspended and its clocks stopped. Defaults to false.
                type: boolean
              checks:
                description: >-
                  Prometheus queries, and HTTP requests to the new pods. They begin when every target has
                  passed, and the gate passes when they have too. They run once in each attempt. No default.
                type: array
                maxItems: 16
                x-kubernetes-list-type: atomic
                x-kubernetes-validations:
                - rule: self.all(one, self.exists_one(other, other.name == one.name))
                  message: each check needs a name of its own
                items:
                  type: object
                  required: [name]
                  x-kubernetes-validations:
                  - rule: has(self.prometheus) != has(self.httpGet)
                    message: set exactly one of prometheus and httpGet
                  properties:
                    name:
                      description: Names the check in status, messages and metrics.
                      type: string
                      minLength: 1
                      maxLength: 63
                      pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
                    prometheus:
                      description: >-
                        An instant query, each series of which must be within min and max. No default.
                      type: object
                      required: [query]
                      x-kubernetes-validations:
                      - rule: has(self.min) || has(self.max)
                        message: set min, max or both
                      - rule: '!has(self.min) || !has(self.max) || self.min <= self.max'
                        message: min must not be above max
                      properties:
                        query:
                          description: >-
                            PromQL that gives a scalar or an instant vector. $(pods) is a regular expression for the
                            new pods, and $(window) a duration that holds only their time. $(namespace), $(gate) and
                            $(release) are the gate's.
                          type: string
                          minLength: 1
                          maxLength: 4096
                        source:
                          description: One of the sources in the operator's configuration. Defaults to default.
                          type: string
                          minLength: 1
                          maxLength: 63
                          pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
                        windowSeconds:
                          description: The longest that $(window) grows. Defaults to 120.
                          type: integer
                          minimum: 1
                          maximum: 2592000
                        min:
                          description: The lowest good value. No default.
                          type: number
                        max:
                          description: The highest good value. No default.
                          type: number
                    httpGet:
                      description: >-
                        A request to up to five new, ready pods at a time, each of which must answer as expected.
                        The operator's configuration must set checks.http. No default.
                      type: object
                      required: [port]
                      properties:
                        port:
                          description: A number, or the name of a container's port.
                          x-kubernetes-int-or-string: true
                          minimum: 1
                          maximum: 65535
                          maxLength: 15
                          pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
                        path:
                          description: With any query string. Defaults to /.
                          type: string
                          maxLength: 1024
                          pattern: '^[^\x00-\x1f\x7f]*$'
                        scheme:
                          description: As in a probe, a certificate is not verified. Defaults to HTTP.
                          type: string
                          enum: [HTTP, HTTPS]
                        httpHeaders:
                          description: Headers to send. No default.
                          type: array
                          maxItems: 16
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required: [name, value]
                            properties:
                              name:
                                description: The header's name.
                                type: string
                                minLength: 1
                                maxLength: 128
                                pattern: '^[-A-Za-z0-9_]+$'
                              value:
                                description: The header's value.
                                type: string
                                maxLength: 1024
                                pattern: '^[^\x00-\x08\x0a-\x1f\x7f]*$'
                        status:
                          description: >-
                            The good status codes: one, or a list of codes and ranges such as "200-299,404". A
                            redirect is not followed. Defaults to 200-299.
                          x-kubernetes-int-or-string: true
                          minimum: 200
                          maximum: 599
                          maxLength: 128
                          pattern: '^[2-5][0-9]{2}(-[2-5][0-9]{2})?(, ?[2-5][0-9]{2}(-[2-5][0-9]{2})?)*$'
                        bodyContains:
                          description: Text that the first MiB of the body must hold. No default.
                          type: string
                          maxLength: 256
                    target:
                      description: >-
                        KIND/NAME of the target whose new pods are meant. No default: those of all the gate's
                        workloads.
                      type: string
                      maxLength: 320
                      pattern: '^([A-Za-z][-A-Za-z0-9.]*/[^/]+)?$'
                    initialDelaySeconds:
                      description: >-
                        The wait before the first sample. $(window) leaves out this much of the pods' warm-up.
                        Defaults to 0.
                      type: integer
                      minimum: 0
                      maximum: 2592000
                    periodSeconds:
                      description: The time between two samples. Defaults to 10.
                      type: integer
                      minimum: 1
                      maximum: 2592000
                    timeoutSeconds:
                      description: How long an answer may take. Defaults to 5.
                      type: integer
                      minimum: 1
                      maximum: 60
                    successThreshold:
                      description: Good samples in a row that pass the check. Defaults to 3.
                      type: integer
                      minimum: 1
                      maximum: 1000
                    failureThreshold:
                      description: Bad samples, in all, that fail the check. Defaults to 3.
                      type: integer
                      minimum: 1
                      maximum: 1000
                    onNoData:
                      description: >-
                        With Wait, a check that gets no data fails by the progress deadline. With Pass, it is
                        skipped after noDataSeconds. Defaults to Wait.
                      type: string
                      enum: [Wait, Pass]
                    noDataSeconds:
                      description: >-
                        How long a check with onNoData: Pass waits for data. Defaults to 120.
                      type: integer
                      minimum: 0
                      maximum: 2592000
          status:
            description: >-
              The verdict, and the clocks and memories that outlast a restart of the operator. Only the operator writes
              it: an edit begins a fresh attempt.
            type: object
            x-kubernetes-map-type: atomic
            default: {observedGeneration: -1}
            properties:
              observedGeneration:
                description: >-
                  The generation of the gate that this status speaks of. It is -1 until the gate is first judged, so
                  that Flux and Helm wait.
                type: integer
                format: int64
              state:
                description: Progressing, Passed, Failed or Degraded.
                type: string
                enum: [Progressing, Passed, Failed, Degraded]
              reason:
                description: >-
                  Why the gate is in this state, as one word that scripts can match. It comes from the worst target.
                type: string
                maxLength: 64
              message:
                description: The object, the cause and the remedy.
                type: string
                maxLength: 1024
              readyRelease:
                description: spec.release, only while the gate is Passed.
                type: string
                maxLength: 253
              rolledBack:
                description: >-
                  Every workload that the release changed is back at a revision that passed, while the spec still names
                  the release.
                type: boolean
              releases:
                description: The gate's record since it was made. A release counts once, by its first verdict.
                type: object
                properties:
                  passed:
                    description: Releases that passed.
                    type: integer
                    format: int64
                  failed:
                    description: Releases that failed, or were rolled back before a verdict.
                    type: integer
                    format: int64
                  reverted:
                    description: Releases that passed, and were rolled back later.
                    type: integer
                    format: int64
                  recoveries:
                    description: How often the gate has been healthy again after turning Failed or Degraded.
                    type: integer
                    format: int64
                  recoverySeconds:
                    description: How long those recoveries took, in all.
                    type: integer
                    format: int64
                  troubleSince:
                    description: When it turned Failed or Degraded, until it recovers.
                    type: string
                    format: date-time
                    maxLength: 40
                  troubleAttempt:
                    description: In which attempt it did.
                    type: integer
                    format: int64
                  aftermath:
                    description: What happened later on to attempts that are in the history.
                    type: array
                    maxItems: 10
                    x-kubernetes-list-type: atomic
                    items:
                      type: object
                      required: [attempt]
                      properties:
                        attempt:
                          description: The attempt's number.
                          type: integer
                          format: int64
                        rolledBack:
                          description: Its release was rolled back.
                          type: boolean
                        recoverySeconds:
                          description: >-
                            How long the gate took to be healthy again, after it last turned Failed or Degraded in
                            that attempt.
                          type: integer
                          format: int64
                  uncounted:
                    description: A release has arrived, and the next verdict counts.
                    type: boolean
              notifications:
                description: Changes of state that some destinations have yet to be told of, oldest first.
                type: array
                maxItems: 32
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [id, time, destinations, attempt, state, reason, message]
                  properties:
                    id:
                      description: The same for each try to deliver this change.
                      type: string
                      maxLength: 63
                    time:
                      description: When the state changed.
                      type: string
                      format: date-time
                      maxLength: 40
                    destinations:
                      description: The names of those that have yet to be told.
                      type: array
                      maxItems: 32
                      x-kubernetes-list-type: atomic
                      items: {type: string, maxLength: 63}
                    attempt:
                      description: The attempt's number.
                      type: integer
                      format: int64
                    state:
                      description: The new state.
                      type: string
                      enum: [Progressing, Passed, Failed, Degraded]
                    previousState:
                      description: The state before, if there was one.
                      type: string
                      enum: [Progressing, Passed, Failed, Degraded]
                    reason:
                      description: The reason then.
                      type: string
                      maxLength: 64
                    message:
                      description: The message then.
                      type: string
                      maxLength: 1024
                    release:
                      description: spec.release for that attempt.
                      type: string
                      maxLength: 253
                    targets:
                      description: The worst targets then.
                      type: array
                      maxItems: 20
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [kind, name, state, reason]
                        properties:
                          kind:
                            description: Its kind.
                            type: string
                            maxLength: 63
                          namespace:
                            description: Its namespace.
                            type: string
                            maxLength: 63
                          name:
                            description: Its name.
                            type: string
                            maxLength: 253
                          state:
                            description: Its state.
                            type: string
                            enum: [Progressing, Passed, Failed, Degraded]
                          reason:
                            description: Its reason.
                            type: string
                            maxLength: 64
                    targetsTotal:
                      description: How many targets there were.
                      type: integer
                      format: int64
                    repository:
                      description: From spec.source.
                      type: string
                      maxLength: 255
                    commit:
                      description: From spec.source.
                      type: string
                      maxLength: 64
                    abandoned:
                      description: >-
                        The release was rolled back before it had a verdict. Only its commit is told.
                      type: boolean
                    unproven:
                      description: A workload had no expect, so a pass may be that of an earlier commit.
                      type: boolean
              conditions:
                description: >-
                  Ready, Reconciling, Stalled and Degraded. Exactly one is True: for Passed, Progressing, Failed and
                  Degraded respectively.
                type: array
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, observedGeneration, lastTransitionTime]
                  properties:
                    type:
                      description: Ready, Reconciling, Stalled or Degraded.
                      type: string
                      maxLength: 64
                    status:
                      description: True or False.
                      type: string
                      maxLength: 16
                    reason:
                      description: Why, as one word that scripts can match.
                      type: string
                      maxLength: 64
                    message:
                      description: Why, as a sentence.
                      type: string
                      maxLength: 1024
                    observedGeneration:
                      description: The generation of the gate that this condition speaks of.
                      type: integer
                      format: int64
                    lastTransitionTime:
                      description: When its status last changed.
                      type: string
                      format: date-time
                      maxLength: 40
              attempt:
                description: >-
                  The current attempt. One begins when the spec or the rolloutgate.io/retry annotation changes or, after
                  a verdict, when a matched object is new or has a new revision.
                type: object
                required: [number, startTime, lastProgressTime]
                properties:
                  number:
                    description: Counts this gate's attempts from 1.
                    type: integer
                    format: int64
                  release:
                    description: spec.release for this attempt.
                    type: string
                    maxLength: 253
                  retry:
                    description: The rolloutgate.io/retry annotation, once acted on.
                    type: string
                    maxLength: 128
                  startTime:
                    description: When the attempt began.
                    type: string
                    format: date-time
                    maxLength: 40
                  lastProgressTime:
                    description: When a target last did better than before in this attempt.
                    type: string
                    format: date-time
                    maxLength: 40
                  completionTime:
                    description: When it reached its verdict.
                    type: string
                    format: date-time
                    maxLength: 40
                  outcomes:
                    description: The verdicts that it has reached, each once, the latest last.
                    type: array
                    maxItems: 3
                    x-kubernetes-list-type: atomic
                    items: {type: string, enum: [Passed, Failed, Superseded]}
                  mostPassed:
                    description: The most targets that have passed at once in this attempt.
                    type: integer
                    format: int64
                  stoppedSince:
                    description: When the progress clock stopped. Unset while it runs.
                    type: string
                    format: date-time
                    maxLength: 40
                  stoppedMillis:
                    description: >-
                      How long the progress clock had already been stopped since the last progress, in milliseconds.
                    type: integer
                    format: int64
                  absentPods:
                    description: >-
                      Selected pods that are gone and may return under the same name, as a StatefulSet's do, each with a
                      hash of its images. Their return with those images begins no attempt.
                    type: object
                    maxProperties: 16
                    additionalProperties: {type: string, maxLength: 63}
                  alreadyRunning:
                    description: >-
                      It is an adopted gate's first attempt, on workloads that were there before the gate. That is no
                      deployment, and is not counted.
                    type: boolean
                  commit:
                    description: spec.source.commit for this attempt.
                    type: string
                    maxLength: 64
                  ended:
                    description: >-
                      The workloads of an adopted gate have changed since, or the release was rolled back before a
                      verdict. The next judgement of them begins a new attempt.
                    type: boolean
              metrics:
                description: Totals over the targets and the attempts.
                type: object
                required: [targetsReady, targetsTotal, podsDesired, podsUpdated, podsAvailable, attemptsPassed, attemptsFailed]
                properties:
                  targetsReady:
                    description: Targets that have passed.
                    type: integer
                    format: int64
                  targetsTotal:
                    description: Targets in all, counting each match of a selector.
                    type: integer
                    format: int64
                  podsDesired:
                    description: Pods that the targets want.
                    type: integer
                    format: int64
                  podsUpdated:
                    description: Pods that have the new revision.
                    type: integer
                    format: int64
                  podsAvailable:
                    description: Pods that are available.
                    type: integer
                    format: int64
                  attemptsPassed:
                    description: Attempts of this gate that have passed.
                    type: integer
                    format: int64
                  attemptsFailed:
                    description: Attempts of this gate that have failed.
                    type: integer
                    format: int64
                  lastDurationSeconds:
                    description: How long the last finished attempt took.
                    type: integer
                    format: int64
              targets:
                description: One row for each matched object, and one for each target with too few matches.
                type: array
                maxItems: 1256
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [apiVersion, kind, state, reason]
                  properties:
                    apiVersion:
                      description: The object's group and version.
                      type: string
                      maxLength: 128
                    kind:
                      description: The object's kind.
                      type: string
                      maxLength: 63
                    namespace:
                      description: The object's namespace. Unset for a cluster-scoped one.
                      type: string
                      maxLength: 63
                    name:
                      description: The object's name. Unset in the row that stands for a selector with too few matches.
                      type: string
                      maxLength: 1024
                    uid:
                      description: The object's UID.
                      type: string
                      maxLength: 128
                    generation:
                      description: The object's generation when it was judged.
                      type: integer
                      format: int64
                    state:
                      description: Progressing, Passed, Failed or Degraded.
                      type: string
                      enum: [Progressing, Passed, Failed, Degraded]
                    reason:
                      description: Why the target is in this state, as one word.
                      type: string
                      maxLength: 64
                    message:
                      description: The cause and the remedy.
                      type: string
                      maxLength: 640
                    revision:
                      description: >-
                        The object's current revision. For a workload, the hash that names its ReplicaSet or
                        ControllerRevision. For a claim, Service, autoscaler or named Pod, it stands for the size, type or
                        bounds that were asked for.
                      type: string
                      maxLength: 63
                    lastPassedRevision:
                      description: The revision with which the whole gate last passed. rolloutgate undo returns to it.
                      type: string
                      maxLength: 63
                    lastPassedFingerprint:
                      description: >-
                        A workload's fingerprint when the whole gate last passed, restarts aside. For a Job, a hash of
                        the UID that it had then.
                      type: string
                      maxLength: 63
                    lastPassedExpect:
                      description: A hash of the workload's expect when the whole gate last passed.
                      type: string
                      maxLength: 63
                    unprovenFingerprint:
                      description: >-
                        The fingerprint that it had at that pass, if that revision had no pods or only canaries.
                      type: string
                      maxLength: 63
                    releaseFingerprint:
                      description: >-
                        The fingerprint with which it last met its expect, restarts aside.
                      type: string
                      maxLength: 63
                    releaseHash:
                      description: >-
                        A hash of that expect, with the release's name and commit.
                      type: string
                      maxLength: 63
                    previousPass:
                      description: What the workload passed with before that. rolloutgate undo --previous returns to it.
                      type: object
                      required: [replacedIn]
                      properties:
                        replacedIn:
                          description: The attempt whose pass took its place.
                          type: integer
                          format: int64
                        revision:
                          description: What lastPassedRevision was.
                          type: string
                          maxLength: 63
                        fingerprint:
                          description: What lastPassedFingerprint was.
                          type: string
                          maxLength: 63
                        expect:
                          description: What lastPassedExpect was.
                          type: string
                          maxLength: 63
                    rolledBack:
                      description: >-
                        It has returned to a revision that passed, while the spec still names a later release.
                      type: boolean
                    desired:
                      description: Pods that it wants.
                      type: integer
                      format: int64
                    updated:
                      description: Its pods that have the new revision.
                      type: integer
                      format: int64
                    available:
                      description: Its pods that are available.
                      type: integer
                      format: int64
                    fingerprint:
                      description: A hash of the pod template, or of the spec, by which a new revision is noticed.
                      type: string
                      maxLength: 63
                    partition:
                      description: The StatefulSet's partition when it was judged.
                      type: integer
                      format: int64
                    startTime:
                      description: When the object's own clocks began. Set only if it changed after the attempt began.
                      type: string
                      format: date-time
                      maxLength: 40
                    cause:
                      description: The cause whose grace period is running.
                      type: string
                      maxLength: 64
                    causeSince:
                      description: When that cause was first seen in this attempt.
                      type: string
                      format: date-time
                      maxLength: 40
                    shortSince:
                      description: Since when it has fallen short after a pass.
                      type: string
                      format: date-time
                      maxLength: 40
                    emptySince:
                      description: >-
                        Since when it has had no available pod after a pass or, before one, when it was scaled to zero
                        while failing.
                      type: string
                      format: date-time
                      maxLength: 40
                    marks:
                      description: The best that it has done in this attempt. Beating one of these is progress.
                      type: object
                      properties:
                        updated:
                          description: The most updated pods.
                          type: integer
                          format: int64
                        stable:
                          description: The most stable pods, or Job completions.
                          type: integer
                          format: int64
                        old:
                          description: The fewest pods of older revisions.
                          type: integer
                          format: int64
                        placed:
                          description: The most new pods that a kubelet had taken up.
                          type: integer
                          format: int64
                    lastFailure:
                      description: >-
                        For a Job that has not finished, how its pods last failed. They may be deleted before it fails.
                      type: string
                      maxLength: 640
                    result:
                      description: What a finished Job was, kept for when it has been cleaned up.
                      type: object
                      required: [judgedFor]
                      properties:
                        judgedFor:
                          description: A hash of the target entry and the release that the Job was judged for.
                          type: string
                          maxLength: 63
                        passed:
                          description: Whether the Job completed.
                          type: boolean
                        reason:
                          description: The reason for the result. Unset means JobFailed.
                          type: string
                          maxLength: 64
                        containers:
                          description: Its images, by container.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
                        initContainers:
                          description: Its images, by init container.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
                        labels:
                          description: Its labels that expect names.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
                        annotations:
                          description: Its annotations that expect names.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
                        podLabels:
                          description: Its pod template's labels that expect names.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
                        podAnnotations:
                          description: Its pod template's annotations that expect names.
                          type: object
                          maxProperties: 128
                          additionalProperties: {type: string, maxLength: 512}
              history:
                description: The last 10 attempts, oldest first.
                type: array
                maxItems: 10
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [number, startTime, completionTime, outcome, reason, message]
                  properties:
                    number:
                      description: The attempt's number.
                      type: integer
                      format: int64
                    release:
                      description: spec.release for that attempt.
                      type: string
                      maxLength: 253
                    startTime:
                      description: When it began.
                      type: string
                      format: date-time
                      maxLength: 40
                    completionTime:
                      description: When it reached its last outcome.
                      type: string
                      format: date-time
                      maxLength: 40
                    outcome:
                      description: Its last outcome. Superseded means that another attempt began before any verdict.
                      type: string
                      enum: [Passed, Failed, Superseded]
                    reason:
                      description: The reason at that outcome.
                      type: string
                      maxLength: 64
                    message:
                      description: The message at that outcome.
                      type: string
                      maxLength: 1024
                    alreadyRunning:
                      description: It judged workloads that were there before this adopted gate, and no deployment.
                      type: boolean
                    repeat:
                      description: >-
                        It judged no new release, but a retry, an edit of the gate or a return to what had passed.
                      type: boolean
                    hadFailed:
                      description: It passed only after it had failed.
                      type: boolean
                    checks:
                      description: Where each check that had begun stood at that outcome.
                      type: array
                      maxItems: 16
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [name, reason, good, bad]
                        properties:
                          name:
                            description: The check's name.
                            type: string
                            maxLength: 63
                          reason:
                            description: Why, as one word. RolloutComplete for a check that has passed.
                            type: string
                            maxLength: 64
                          good:
                            description: Good samples in a row.
                            type: integer
                            format: int64
                          bad:
                            description: Bad samples in all.
                            type: integer
                            format: int64
                          bound:
                            description: What a good sample is.
                            type: string
                            maxLength: 160
                          lastValue:
                            description: The last sample's number or HTTP status.
                            type: string
                            maxLength: 40
              checksum:
                description: >-
                  Tells a status that the operator wrote for this gate from one that was edited or restored from a
                  backup.
                type: string
                maxLength: 63
              checks:
                description: One row for each of spec.checks, with its samples in this attempt.
                type: array
                maxItems: 16
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [name, state, reason, good, bad]
                  properties:
                    name:
                      description: The check's name.
                      type: string
                      maxLength: 63
                    state:
                      description: Progressing, Passed or Failed.
                      type: string
                      enum: [Progressing, Passed, Failed, Degraded]
                    reason:
                      description: Why, as one word. RolloutComplete for a check that has passed.
                      type: string
                      maxLength: 64
                    good:
                      description: Good samples in a row.
                      type: integer
                      format: int64
                    bad:
                      description: Bad samples in all.
                      type: integer
                      format: int64
                    message:
                      description: The last value against its bound, or why there is none.
                      type: string
                      maxLength: 640
                    bound:
                      description: What a good sample is.
                      type: string
                      maxLength: 160
                    lastValue:
                      description: The last sample's number or HTTP status.
                      type: string
                      maxLength: 40
                    lastSampleTime:
                      description: When the last sample was taken.
                      type: string
                      format: date-time
                      maxLength: 40
                    recent:
                      description: The last 10 samples, oldest first.
                      type: array
                      maxItems: 10
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [time, good]
                        properties:
                          time:
                            description: When it was taken.
                            type: string
                            format: date-time
                            maxLength: 40
                          good:
                            description: Whether it was within the bound.
                            type: boolean
                          value:
                            description: Its number or HTTP status.
                            type: string
                            maxLength: 40
                    query:
                      description: The query as it was last sent, unless it is too long to store.
                      type: string
                      maxLength: 16384
                    startTime:
                      description: When sampling began.
                      type: string
                      format: date-time
                      maxLength: 40
                    restarts:
                      description: How often a target has lost its pass, or a pod was replaced, during sampling.
                      type: integer
                      format: int64
                    revisions:
                      description: A hash of the targets' revisions.
                      type: string
                      maxLength: 63
                    readyPods:
                      description: The most of its pods that have been ready at once, since one was last replaced.
                      type: integer
                      format: int64
                    readyTime:
                      description: When the last of its pods was first ready.
                      type: string
                      format: date-time
                      maxLength: 40
                    noDataMillis:
                      description: >-
                        With onNoData: Pass, how long it has had no data.
                      type: integer
                      format: int64
                    lastNoDataTime:
                      description: >-
                        With onNoData: Pass, its last try that found no data.
                      type: string
                      format: date-time
                      maxLength: 40
              checksChecksum:
                description: The same as checksum, for checks.
                type: string
                maxLength: 63
