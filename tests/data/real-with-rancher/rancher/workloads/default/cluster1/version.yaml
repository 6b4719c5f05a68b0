major: '1'
minor: '34'
gitVersion: v1.34.3
