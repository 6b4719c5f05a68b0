apiVersion: v1
data:
  config: '{"apiServerURL": "https://127.0.0.1:24526", "apiServerCA": "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUIzVENDQVlPZ0F3SUJBZ0lVWGwxN3RRcEFSNHo0N2Z1MWpXVy9WdFNFeWQ4d0NnWUlLb1pJemowRUF3SXcKU2pFaE1COEdBMVVFQ2d3WVpteGxaWFF0WVdOalpYQjBZVzVqWlNCellXNWtZbTk0TVNVd0l3WURWUVFMREJ4VQpaWE4wYVc1bklFTkJJQ05HZFZrNU1EZFVaVWt4VjFnM1FsTnRNQ0FYRFRBd01ERXdNVEF3TURBd01Gb1lEek13Ck1EQXdNVEF4TURBd01EQXdXakJLTVNFd0h3WURWUVFLREJobWJHVmxkQzFoWTJObGNIUmhibU5sSUhOaGJtUmkKYjNneEpUQWpCZ05WQkFzTUhGUmxjM1JwYm1jZ1EwRWdJMFoxV1Rrd04xUmxTVEZYV0RkQ1UyMHdXVEFUQmdjcQpoa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVFJYUd3c3pNWk80Z2Q0bk8vcEkyTzMyaG0vRW5pdnNRalN4c3NqCjFBYlorWS93Uk1aYlFqejhlWFF6a2JDdk94cEthUm11dmhmQ3RtRlFhSUp5N2ltUW8wVXdRekFkQmdOVkhRNEUKRmdRVStlRUN1ZElmVFl5UjVyYVR5UVdvS3lmMlJCQXdFZ1lEVlIwVEFRSC9CQWd3QmdFQi93SUJDVEFPQmdOVgpIUThCQWY4RUJBTUNBWVl3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnTGNPb282NElzNlprUkhidmRGczQzQ3JRClVHd3UraFNFbTdLdGw2amNEL1lDSVFDU0FNK1JOZEJLL2R3SUdqMTR1cFBmNlFNNnBYMmhGb2NaNDhHUDQ3bzkKT0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==",
    "agentTLSMode": "strict", "agentCheckinInterval": "20s", "agentImage": "fleet-agent:sandbox"}'
kind: ConfigMap
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:config: {}
    manager: kubectl-replace
    operation: Update
    time: '2027-01-01T04:28:51Z'
  name: fleet-controller
  namespace: cattle-fleet-system
  resourceVersion: '771'
  uid: 60a5cb5a-0ada-4615-b71d-983c46619303
