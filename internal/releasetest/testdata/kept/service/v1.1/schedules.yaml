version: 1
schedules:
  - name: nightly-shop
    owner: key:ci
    cron: "30 2 * * 1-5"
    timezone: Europe/Berlin
    repository: https://git.example.com/shop/tests.git
    ref: main
    path: e2e
    base-url: https://staging.example.com
    heal: false
