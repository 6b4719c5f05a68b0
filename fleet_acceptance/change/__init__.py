"""All that writes to a cluster: permission, the journal, provisioning, disruption, clean-up."""
