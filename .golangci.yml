version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Messages for a person: there is nowhere to report that they failed.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      # Word lists and fixtures are in eight languages, so only comments are checked.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
