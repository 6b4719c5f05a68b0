"""Real kubelets and containers for one workload cluster, inside namespaces of their own."""
