version: 1
entities:
  - name: order
    synonyms: [purchase]
    fields:
      - {name: delivery address, required: true, max-length: 70}
rules:
  - The system applies a coupon only if the order total is at least 15 EUR.
edge-cases:
  - name: A refund that is sent twice is paid once
    entity: order
    action: refund
    given: a manager has refunded an order
    when: the manager refunds the order again
    then: [the attempt is refused, the customer has received one refund]
