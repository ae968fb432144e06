version: 1
keys:
  - name: "ci"
    hash: sha256:194bab0274e51cc2ad48302b1f1245737284f5d9ff8a365911f037eb8d421896
    scopes: [read, run]
