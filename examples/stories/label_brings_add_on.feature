@stories @label-story @disruptive @workload
Feature: A label brings an add-on
  A team rolls an add-on out by labelling clusters. This story changes a cluster, so it needs
  --disposable. The Bundle and the label are gone again when it ends.

  Scenario: A label brings an add-on, and removing it takes it away
    Given a disposable cluster
    And CAAPF keeps Fleet up to date
    And it is imported and healthy
    When this Fleet manifest is applied:
      """
      apiVersion: fleet.cattle.io/v1alpha1
      kind: Bundle
      metadata:
        name: canary-settings
      spec:
        targets:
          - clusterSelector:
              matchLabels: {ring: canary}
        resources:
          - name: settings.yaml
            content: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: canary-settings, namespace: default}
              data: {ring: canary}
      """
    Then the add-on "canary-settings" is absent from it
    When it is labelled "ring=canary"
    Then the add-on "canary-settings" is ready on it
    When its label "ring" is removed
    Then the add-on "canary-settings" is absent from it
