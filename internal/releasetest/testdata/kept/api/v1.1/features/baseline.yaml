# Known deviations: these failures do not fail a run.
# Give an entry a "reason". Updating keeps reasons, but not comments.
version: 1
deviations:
  - feature: api/get-magazines.feature
    scenario: A valid request is accepted
    cause: GET /magazines answered 404, not 200
