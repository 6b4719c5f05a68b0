"""Release sign-off: whether a set of runs approves a release, and the page that says so."""
