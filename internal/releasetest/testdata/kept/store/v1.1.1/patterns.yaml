version: 1
patterns:
  - name: Expired link
    advice: Try a link just after it expires.
    tags: [security]
    steps:
      - Given a link that has expired
      - When the user opens it
      - Then the link is refused
