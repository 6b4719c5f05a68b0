# A read-only run each night, on the management cluster. Set `image` in both containers, and then:
#   kubectl apply -f roles/management.yaml -f roles/secrets.yaml -f cronjob.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: fleet-acceptance
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nightly
  namespace: fleet-acceptance
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fleet-acceptance-nightly
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fleet-acceptance-management}
subjects:
  - {kind: ServiceAccount, name: nightly, namespace: fleet-acceptance}
---
# For the kubeconfig Secrets. Repeat this binding in each namespace that holds clusters.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fleet-acceptance-nightly
  namespace: default
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fleet-acceptance-secrets}
subjects:
  - {kind: ServiceAccount, name: nightly, namespace: fleet-acceptance}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: reports
  namespace: fleet-acceptance
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
  namespace: fleet-acceptance
spec:
  schedule: "17 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0  # A second try would hide a red night.
      activeDeadlineSeconds: 3600
      template:
        spec:
          serviceAccountName: nightly
          restartPolicy: Never
          enableServiceLinks: false  # Their variables could be taken for settings.
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            seccompProfile: {type: RuntimeDefault}
          volumes:
            - name: reports
              persistentVolumeClaim: {claimName: reports}
            - name: tmp
              emptyDir: {}
          initContainers:
            # Run folders are named after their date. The history stays.
            - name: remove-runs-older-than-30-days
              image: fleet-acceptance
              command: [find, /reports, -maxdepth, "1", -name, "20??????-*", -mtime, "+30",
                        -exec, rm, -r, "{}", +]
              volumeMounts:
                - {name: reports, mountPath: /reports}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
          containers:
            - name: judge
              image: fleet-acceptance
              args: [run, --settings, /stories/settings.yaml, --reports, /reports]
              resources:
                requests: {cpu: 500m, memory: 512Mi}
                limits: {memory: 2Gi}
              volumeMounts:
                - {name: reports, mountPath: /reports}
                - {name: tmp, mountPath: /tmp}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
