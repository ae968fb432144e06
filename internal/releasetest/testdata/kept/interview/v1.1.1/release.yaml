version: 1
name: release
steps:
  - id: tag
    prompt: Which version is to be tested?
    pattern: '\d+\.\d+\.\d+'
  - id: stage
    prompt: Where does {{ tag }} run?
    choices: [staging, production]
    default: staging
  - id: testers
    prompt: How many testers take part?
    type: integer
    min: 1
    auto: 'stage == "staging" ? 1 : nil'
effects:
  - write: plan.md
    template: "{{ testers }} testers try {{ tag }} on {{ stage }}."
