@stories
Feature: CAAPF's quick start
  One cluster is made from a class that lives in another namespace, and Calico is aimed at it by
  label. The names are the sandbox's. CAAPF's own are default/capi-quickstart, the class
  clusterclass/quick-start and the group quick-start.clusterclass.

  Scenario: The cluster joins the group of its class
    Given a cluster of class "classes/standard"
    Then it is a member of the group "standard.classes"
    And Fleet shows it labelled "cni=calico"

  Scenario: It gets the add-on that is aimed at it, and no other
    Given the cluster "default/cluster1"
    Then its add-ons are:
      | add-on      | state  | version |
      | calico-cni  | ready  | 0.0.x   |
      | kindnet-cni | absent |         |

  Scenario Outline: The import is quick
    For a cluster that has just been imported. Later, its timestamps no longer tell.

    Given the cluster "default/cluster1"
    Then the link "<link>" of its import took at most <time>

    Examples:
      | link       | time |
      | in Fleet   | 2m   |
      | checked in | 5m   |
