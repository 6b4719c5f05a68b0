apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: fleet-agent-c-z925d
    meta.helm.sh/release-namespace: cattle-fleet-system
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4RU33PaOBD+X/bZoRCubeI3Hyg9po5hDLlOp8MwsrwmusqST5IpXMb/+83aQEwmTd688n7f/vp2n6BEz3PuOYRPwLU2nntptCPTZP+g8A79wEozENx7hQNpPsgcQigUor/iW9T+KjPGO295BU0Aimeo3sQ/cvdIDOPb23yYjUfDIiuy6xu8/fTp83h0XeTiMx+Pbz/+gdfZjbghUs1LvAwK3aOruKA/HftV5+AOzmNJOFehoFQsVkoK7iAcBeBQofDG0o+Se/EYn1PmVfUiTEMs3nKP2wOET00AHstKcY8tvNc99R7LMRdeFFJLT2ygTY5Rz64sFmgt5tPaSr1dikfMayX1drbV5vzM9ihqGhOEP04Y1ALPBbF9ZdG5bpA/nuAnHk4J9eZw6qOp0PK2HzDTEMCOqxoJCN7WCOtm3QTwC+X20UM4atZUjDDac6nRdgGEKUuuc8K0UTrqdQCod63DcYB/PiTTmE3ZIp5/v2fJapOyyTyZzGKWbr7N068sXUITnN2n6ezuPZ8kumfLRTRhp8zvrCmpE4VEladYnL8X3JPuTjMbPOunaXqE0RdKbDmZL1g/zuQvNvk6SzazZMXSv6P4FA5CuB66C89otYrZhsVssprNk03MoiXbTB/SiMwebvw2LmWr9PtmwdLZfNpDjd5DJezbZsqiaTxLWD/Ljw6adQCy5NsXyxQ6rvPM7OE3m2bRmdoKEgVtgENRW+kPE6M97n0raqXMr4WVO6lwi8wJrnin0IIrhwEIXvFMKullywK5NRXJJYpjIH1VJ2x+hljk+VyrQ2qMv5MKj2sdkiqbAHZG1SXem1r7ToQlfR6H/GHws87wuZ7Woq5dOPmyenYho1lTh2grl70jQWCr0aOjtTEOQlBS13t4vRe21pH7Yk1dQTgaDodB95IYTZV0+R/fHhzazqmlsjspMBKCckxeG4Q3inb1vNhYFCg8bYE53gqquVt3qmIglKnzypqdzNEOLgupNd0dyZX8D/PLO8D+rbnqaac9BNS+twI+Xxbj3qY7dm99GuKxmLLyh6m0ncheDu7Vv8eZdUea+7oVaPN/AAAA///UZLEN1gYAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T04:29:41Z'
  generation: 2
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
        f:labels: {}
      f:spec:
        f:progressDeadlineSeconds: {}
        f:replicas: {}
        f:revisionHistoryLimit: {}
        f:selector: {}
        f:strategy:
          f:rollingUpdate:
            .: {}
            f:maxSurge: {}
            f:maxUnavailable: {}
          f:type: {}
        f:template:
          f:metadata:
            f:labels:
              .: {}
              f:app: {}
          f:spec:
            f:affinity:
              .: {}
              f:nodeAffinity:
                .: {}
                f:preferredDuringSchedulingIgnoredDuringExecution: {}
            f:containers:
              k:{"name":"fleet-agent"}:
                .: {}
                f:command: {}
                f:env:
                  .: {}
                  k:{"name":"AGENT_SCOPE"}:
                    .: {}
                    f:name: {}
                  k:{"name":"BUNDLEDEPLOYMENT_RECONCILER_WORKERS"}:
                    .: {}
                    f:name: {}
                  k:{"name":"CATTLE_ELECTION_LEASE_DURATION"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CATTLE_ELECTION_RENEW_DEADLINE"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CATTLE_ELECTION_RETRY_PERIOD"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CHECKIN_INTERVAL"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"DRIFT_RECONCILER_WORKERS"}:
                    .: {}
                    f:name: {}
                  k:{"name":"NAMESPACE"}:
                    .: {}
                    f:name: {}
                    f:valueFrom:
                      .: {}
                      f:fieldRef: {}
                f:image: {}
                f:imagePullPolicy: {}
                f:name: {}
                f:resources: {}
                f:securityContext:
                  .: {}
                  f:allowPrivilegeEscalation: {}
                  f:capabilities:
                    .: {}
                    f:drop: {}
                  f:privileged: {}
                  f:readOnlyRootFilesystem: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
                f:volumeMounts:
                  .: {}
                  k:{"mountPath":"/.kube"}:
                    .: {}
                    f:mountPath: {}
                    f:name: {}
                  k:{"mountPath":"/tmp"}:
                    .: {}
                    f:mountPath: {}
                    f:name: {}
            f:dnsPolicy: {}
            f:nodeSelector: {}
            f:restartPolicy: {}
            f:schedulerName: {}
            f:securityContext:
              .: {}
              f:runAsGroup: {}
              f:runAsNonRoot: {}
              f:runAsUser: {}
            f:serviceAccount: {}
            f:serviceAccountName: {}
            f:terminationGracePeriodSeconds: {}
            f:tolerations: {}
            f:volumes:
              .: {}
              k:{"name":"kube"}:
                .: {}
                f:emptyDir: {}
                f:name: {}
              k:{"name":"tmp"}:
                .: {}
                f:emptyDir: {}
                f:name: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T04:29:41Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          f:app.kubernetes.io/managed-by: {}
          f:objectset.rio.cattle.io/hash: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T04:30:33Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:deployment.kubernetes.io/revision: {}
      f:status:
        f:availableReplicas: {}
        f:conditions:
          .: {}
          k:{"type":"Available"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Progressing"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:observedGeneration: {}
        f:readyReplicas: {}
        f:replicas: {}
        f:updatedReplicas: {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: '2027-01-01T04:30:33Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1117'
  uid: 1420fb5d-b69b-49c3-9565-59c63797e560
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: fleet-agent
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: fleet-agent
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - preference:
              matchExpressions:
              - key: fleet.cattle.io/agent
                operator: In
                values:
                - 'true'
            weight: 1
      containers:
      - command:
        - fleetagent
        env:
        - name: BUNDLEDEPLOYMENT_RECONCILER_WORKERS
        - name: DRIFT_RECONCILER_WORKERS
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: AGENT_SCOPE
        - name: CHECKIN_INTERVAL
          value: 20s
        - name: CATTLE_ELECTION_LEASE_DURATION
          value: 30s
        - name: CATTLE_ELECTION_RETRY_PERIOD
          value: 10s
        - name: CATTLE_ELECTION_RENEW_DEADLINE
          value: 25s
        image: fleet-agent:sandbox
        imagePullPolicy: IfNotPresent
        name: fleet-agent
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          privileged: false
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /.kube
          name: kube
        - mountPath: /tmp
          name: tmp
      dnsPolicy: ClusterFirst
      nodeSelector:
        kubernetes.io/os: linux
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
      serviceAccount: fleet-agent
      serviceAccountName: fleet-agent
      terminationGracePeriodSeconds: 30
      tolerations:
      - effect: NoSchedule
        key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
      - effect: NoSchedule
        key: cattle.io/os
        operator: Equal
        value: linux
      volumes:
      - emptyDir: {}
        name: kube
      - emptyDir: {}
        name: tmp
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2027-01-01T04:29:41Z'
    lastUpdateTime: '2027-01-01T04:29:41Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2027-01-01T04:29:41Z'
    lastUpdateTime: '2027-01-01T04:29:41Z'
    message: ReplicaSet "fleet-agent-748d6c8db4" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
