# Holds the CronJob's volume for ten minutes, to copy reports from. Set `image`, and then:
#   kubectl apply -f reader.yaml && kubectl wait -f reader.yaml --for condition=Ready
#   kubectl exec -n fleet-acceptance reader -- tar -chC /reports latest | tar -x
#   kubectl delete -f reader.yaml
apiVersion: v1
kind: Pod
metadata:
  name: reader
  namespace: fleet-acceptance
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    seccompProfile: {type: RuntimeDefault}
  volumes:
    - name: reports
      persistentVolumeClaim: {claimName: reports}
  containers:
    - name: reader
      image: fleet-acceptance
      command: [sleep, "600"]
      volumeMounts:
        - {name: reports, mountPath: /reports, readOnly: true}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
