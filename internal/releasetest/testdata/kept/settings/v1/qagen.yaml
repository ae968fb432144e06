# Each key is a flag of qagen. Keys and passwords belong in environment variables, not here.
version: 1
documents:
  - signup.md
out: test/features
profiles: {smoke: {level: quick, out: test/smoke}}
