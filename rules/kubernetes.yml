description: Kubernetes manifests, kustomizations and Helm charts that a cluster accepts
when: facts.has_kubernetes

facts:
  has_kubernetes: {computed: true, private: true}
  kubernetes_removals:
    description: For each API version, the release of Kubernetes since which it has served none of its own kinds
    data:
      apps/v1beta1: "1.16"
      apps/v1beta2: "1.16"
      admissionregistration.k8s.io/v1beta1: "1.22"
      apiextensions.k8s.io/v1beta1: "1.22"
      apiregistration.k8s.io/v1beta1: "1.22"
      extensions/v1beta1: "1.22"
      networking.k8s.io/v1beta1: "1.22"
      rbac.authorization.k8s.io/v1beta1: "1.22"
      scheduling.k8s.io/v1beta1: "1.22"
      autoscaling/v2beta1: "1.25"
      batch/v1beta1: "1.25"
      discovery.k8s.io/v1beta1: "1.25"
      node.k8s.io/v1beta1: "1.25"
      policy/v1beta1: "1.25"
      autoscaling/v2beta2: "1.26"
      flowcontrol.apiserver.k8s.io/v1beta1: "1.26"
      flowcontrol.apiserver.k8s.io/v1beta2: "1.29"
      flowcontrol.apiserver.k8s.io/v1beta3: "1.32"
  # Later releases used two of those versions again, for these.
  later_kinds:
    private: true
    data: [IPAddress, ServiceCIDR, ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, MutatingAdmissionPolicy,
      MutatingAdmissionPolicyBinding]
  workloads:
    private: true
    data: [Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, ReplicationController, Job, CronJob]
  # Where these tools are used, a manifest may be a patch, or have its image filled in.
  is_assembled:
    private: true
    value: exists("**/{kustomization.yaml,kustomization.yml,Kustomization,skaffold.yaml,Tiltfile,.ko.yaml}")

rules:
  - id: kubernetes/selector
    description: A workload's selector matches the labels of its own pods
    files: &yaml "**/*.{yml,yaml}"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    where: &manifest file.text is matching("^apiVersion:") and file.text is not matching("\{\{")
    lenient: true
    each: $[?$.apiVersion == 'apps/v1' && @.template.metadata.labels].selector.matchLabels.*
    assert: >-
      document.spec.template.metadata.labels[key] == value
      or document.spec.template.metadata.labels[key] is undefined and facts.is_assembled
    message: "the selector wants `{{ key }}: {{ value }}`, which the pod template lacks, so the cluster refuses this {{ document.kind }}"
    help: give `spec.template.metadata.labels` each label of the selector
    examples:
      - {files: {a.yml: "apiVersion: apps/v1\nkind: Deployment\nspec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a, tier: b}}}}"}, expect: pass}
      - {files: {a.yml: "apiVersion: apps/v1\nkind: Deployment\nspec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: b}}}}"}, expect: fail, findings: ["a.yml:3"]}
      - {files: {a.yml: &partial "apiVersion: apps/v1\nkind: Deployment\nspec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {tier: b}}}}"}, expect: fail}
      - {name: a patch, files: {a.yml: *partial, kustomization.yaml: "patches: [{path: a.yml}]"}, expect: pass}

  - id: kubernetes/env-values
    description: The value of a container's variable is text
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $.spec..['containers','initContainers'][*].env[*].value
    assert: document.kind not in facts.workloads or value is not number and value is not boolean
    message: "{{ parent.name }} is not text, so the cluster refuses this {{ document.kind }}"
    help: put the value in quotes
    fix: {set: value | string}
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{env: [{name: PORT, value: '80'}]}]}"}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{env: [{name: PORT, value: 80}]}]}"}, expect: fail, says: PORT}

  - id: kubernetes/config-values
    description: The values of a ConfigMap or a Secret are text
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $['data','stringData'].*
    assert: document.apiVersion != "v1" or document.kind not in ["ConfigMap", "Secret"] or value is not number and value is not boolean
    message: "{{ key }} is not text, so the cluster refuses this {{ document.kind }}"
    help: put the value in quotes
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: ConfigMap\ndata: {debug: 'true'}"}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: ConfigMap\ndata: {debug: true}"}, expect: fail}

  - id: kubernetes/removed-apis
    description: Manifests use no API version that Kubernetes has removed
    severity: warning
    params: {cluster: "1.32"}
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $.apiVersion
    assert: >-
      value is not string or value not in facts.kubernetes_removals or document.kind in facts.later_kinds
      or params.cluster | version < facts.kubernetes_removals[value]
    message: Kubernetes {{ facts.kubernetes_removals[value] }} and later serve no {{ document.kind }} of {{ value }}
    help: move to the stable version, or set this rule's `cluster` to the release that you run
    examples:
      - {files: {a.yml: "apiVersion: batch/v1\nkind: CronJob"}, expect: pass}
      - {files: {a.yml: &cron "apiVersion: batch/v1beta1\nkind: CronJob"}, expect: fail, says: "1.25"}
      - {params: {cluster: "1.24"}, files: {a.yml: *cron}, expect: pass}

  - id: kubernetes/volume-mounts
    description: The volumes that containers mount are declared
    severity: warning
    when: not facts.is_assembled
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $.spec..['containers','initContainers'][?@.image].volumeMounts[*].name
    assert: >-
      document.kind not in facts.workloads or value in document | query("$..volumes[*].name")
      or value in document | query("$.spec.volumeClaimTemplates[*].metadata.name")
    message: the pod has no volume named {{ value }}
    help: declare it under `volumes`
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {volumes: [{name: d}], containers: [{image: 'a:1', volumeMounts: [{name: d}]}]}"}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{image: 'a:1', volumeMounts: [{name: d}]}]}"}, expect: fail}

  - id: kubernetes/image-tag
    description: Containers run images by version
    severity: warning
    when: not facts.is_assembled
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $.spec..['containers','initContainers'][*].image
    assert: value is not string or not (value | image).is_latest
    message: "{{ value }} names no version, so two pods may run different code"
    help: add the tag of the release that you tested
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{image: 'nginx:1.27'}, {image: '${IMAGE}'}]}"}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{image: nginx}]}"}, expect: fail}

  - id: kubernetes/privileged
    description: No container is privileged, apart from a node's agents
    severity: warning
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    lenient: true
    each: $.spec..['containers','initContainers'][*].securityContext.privileged
    assert: value is not true or document.kind == "DaemonSet"
    message: a privileged container can take over its node
    help: give it only the `capabilities` that it needs
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{securityContext: {privileged: false}}]}"}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{securityContext: {privileged: true}}]}"}, expect: fail}

  - id: kubernetes/kustomize-paths
    description: The files and folders that a kustomization lists exist
    severity: warning
    files: "**/kustomization.{yml,yaml}"
    exclude: *not_shipped
    lenient: true
    each: $['resources','bases','components','crds','patchesStrategicMerge'][*]
    # An address, or a patch that is written in place.
    where: 'value is string and value is not matching("://|^git@|^[a-z0-9-]+(\.[a-z0-9-]+)+/|[\n{$]")'
    assert: exists(value | resolve(file.dir) | glob_escape)
    message: "{{ value }} is not in the repository"
    help: correct the path, or commit the file
    examples:
      - {files: {kustomization.yaml: "resources: [a.yml, 'https://example.com/b.yml']", a.yml: ""}, expect: pass}
      - {files: {prod/kustomization.yaml: "resources: [../base]"}, expect: fail}

  - id: kubernetes/chart
    description: Chart.yaml parses, and has a name and a version
    files: &charts "**/Chart.yaml"
    exclude: *not_shipped
    where: file.text is not matching("\{\{")
    # A release job may write the version in.
    assert: document.name and (document.version is defined or "version" in file.text)
    message: Helm needs the chart's `name` and `version`
    help: "add them, as in `version: 0.1.0`"
    examples:
      - {files: {Chart.yaml: "apiVersion: v2\nname: a\nversion: 0.1.0"}, expect: pass}
      - {files: {Chart.yaml: "apiVersion: v2\nname: a"}, expect: fail}

  - id: kubernetes/chart-lock
    description: Chart.lock has the dependencies that Chart.yaml asks for
    severity: warning
    files: *charts
    exclude: *not_shipped
    lenient: true
    each: $.dependencies[?@.repository && @.repository != '']
    where: exists((file.dir ~ "/Chart.lock") | glob_escape) and value.version | string | range
    assert: >-
      load(file.dir ~ "/Chart.lock", "yaml").dependencies | default([]) | selectattr("name", "eq", value.name)
      | map(attribute="version") | select("overlapping", value.version | string) | list
    message: Chart.lock has no {{ value.name }} {{ value.version }}
    help: run `helm dependency update`, and commit Chart.lock
    examples:
      - {files: {Chart.yaml: &needs "dependencies: [{name: db, version: ^2.1.0, repository: 'oci://r'}]", Chart.lock: "dependencies: [{name: db, version: 2.3.0}]"}, expect: pass}
      - {files: {Chart.yaml: *needs, Chart.lock: "dependencies: [{name: db, version: 1.0.0}]"}, expect: fail}

  - id: kubernetes/resources
    description: Each container requests CPU and memory, and limits its memory
    severity: "off"
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    each: &containers $.spec..containers[?@.image]
    assert: value.resources.requests.cpu and value.resources.requests.memory and value.resources.limits.memory
    message: "{{ value.name }} lacks a request for CPU or memory, or a limit on memory"
    help: set them under `resources`
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{name: a, image: a, resources: {requests: {cpu: 1, memory: 1Gi}, limits: {memory: 1Gi}}}]}"}, expect: pass}
      - {files: {a.yml: &bare "apiVersion: v1\nkind: Pod\nspec: {containers: [{name: a, image: a}]}"}, expect: fail}

  - id: kubernetes/non-root
    description: Each container must run as a user other than root
    severity: "off"
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    each: *containers
    assert: >-
      value.securityContext.runAsNonRoot
      | default(document | query("$..[?@.containers].securityContext.runAsNonRoot") | first)
    message: "{{ value.name }} may run as root"
    help: "set `runAsNonRoot: true` in its `securityContext`, or in the pod's"
    examples:
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {securityContext: {runAsNonRoot: true}, containers: [{name: a, image: a}]}"}, expect: pass}
      - {files: {a.yml: *bare}, expect: fail}

  - id: kubernetes/readiness
    description: A container that has a port has a readiness probe
    severity: "off"
    files: *yaml
    exclude: *not_shipped
    where: *manifest
    each: *containers
    assert: not value.ports or value.readinessProbe
    message: "{{ value.name }} gets requests before it is ready"
    help: add a `readinessProbe`
    examples:
      - {files: {a.yml: *bare}, expect: pass}
      - {files: {a.yml: "apiVersion: v1\nkind: Pod\nspec: {containers: [{name: a, image: a, ports: [{containerPort: 80}]}]}"}, expect: fail}
