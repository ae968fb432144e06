version: 1
rules:
  css-selector: error
  first-match: off
test-id-attributes: [data-testid, data-qa]
longest-chain: 4
