# The selector policy of "qagen audit". Each rule is error, warning or off.
# A rule that is left out keeps its default. To make one exception, say why in the code:
#   // qagen:allow xpath: the chart has no roles
version: 1

rules:
  # Role, label and test ID come first, and are never a finding.
  xpath: error               # //div[@id="cart"]
  positional: error          # li:nth-child(2), .nth(2)
  fixed-sleep: error         # waitForTimeout(500), time.sleep(1)
  css-selector: warning      # #save, .cart button
  first-match: warning       # .first(), .last()
  text-locator: off          # getByText, getByPlaceholder, getByAltText, getByTitle

  # The suite's health.
  unstable-selector: warning # .css-1x2y3z, #ember123, a long chain
  duplicate-helper: warning  # the same body up to names
  unseeded-data: warning     # Math.random(), Date.now() as data, faker with no seed

# A CSS selector with only these attributes counts as a test ID.
test-id-attributes: [data-testid, data-test-id, data-test, data-qa, data-cy]

# A selector with more steps than this is unstable.
longest-chain: 4
