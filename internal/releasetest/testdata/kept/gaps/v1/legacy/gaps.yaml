# Gaps that do not fail "qagen check".
version: 1
gaps:
  "O-bf30028483": "A password of 65 characters is refused"
  "O-db8961872f": "A password of 8 characters is accepted"
  "O-f3bf795e9a": "A password of 64 characters is accepted"
