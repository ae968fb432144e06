# The faults that faults_test.go seeds, one at a time. In `file`, the one place that reads `old` becomes `new`.
# `criterion` is the one that the faulty shop breaks. A fault without it breaks a rule that no criterion states.
# The list follows from the requirements and the source. Never drop or add a fault for the sake of the figure.

- name: A password of 7 characters is accepted
  criterion: ACC-1.1
  file: account.go
  old: 'minPasswordLength = 8'
  new: 'minPasswordLength = 7'

- name: A password of 8 characters is refused
  criterion: ACC-1.1
  file: account.go
  old: 'length < minPasswordLength'
  new: 'length <= minPasswordLength'

- name: A password of 64 characters is refused
  criterion: ACC-1.1
  file: account.go
  old: 'length > maxPasswordLength'
  new: 'length >= maxPasswordLength'

- name: A password of 65 characters is accepted
  criterion: ACC-1.1
  file: account.go
  old: 'maxPasswordLength = 64'
  new: 'maxPasswordLength = 65'

- name: The password is measured in bytes
  criterion: ACC-1.1
  file: account.go
  old: 'utf8.RuneCountInString(password)'
  new: 'len(password) + utf8.RuneCountInString("")'

- name: Activation ignores the terms
  criterion: ACC-1.2
  file: account.go
  old: 'a.termsAccepted && a.emailConfirmed'
  new: 'a.emailConfirmed'

- name: Activation ignores the email
  criterion: ACC-1.2
  file: account.go
  old: 'a.termsAccepted && a.emailConfirmed'
  new: 'a.termsAccepted'

- name: Activation has "or" for "and"
  criterion: ACC-1.2
  file: account.go
  old: 'a.termsAccepted && a.emailConfirmed'
  new: 'a.termsAccepted || a.emailConfirmed'

- name: No confirmation email is sent
  criterion: ACC-1.3
  file: account.go
  old: 'mailer.SendConfirmation(email, account.code)'
  new: 'error(nil)'

- name: A quantity of 0 is accepted
  criterion: CART-1.1
  file: cart.go
  old: 'minQuantity   = 1'
  new: 'minQuantity   = 0'

- name: A quantity of 1 is refused
  criterion: CART-1.1
  file: cart.go
  old: 'quantity < minQuantity'
  new: 'quantity <= minQuantity'

- name: A quantity of 20 is refused
  criterion: CART-1.1
  file: cart.go
  old: 'quantity > maxQuantity'
  new: 'quantity >= maxQuantity'

- name: A quantity of 21 is accepted
  criterion: CART-1.1
  file: cart.go
  old: 'maxQuantity   = 20'
  new: 'maxQuantity   = 21'

- name: The last product cannot be removed
  criterion: CART-1.2
  file: cart.go
  old: 'return line.Product.Name == product.Name'
  new: 'return len(c.lines) > 1 && line.Product.Name == product.Name'

- name: The stock is not checked
  criterion: CART-1.3
  file: cart.go
  old: '!product.InStock'
  new: 'false'

- name: An inactive coupon is applied
  criterion: DISC-1.1
  file: cart.go
  old: 'coupon.Active && c.Customer.SignedIn'
  new: 'c.Customer.SignedIn'

- name: A guest's coupon is applied
  criterion: DISC-1.1
  file: cart.go
  old: 'coupon.Active && c.Customer.SignedIn'
  new: 'coupon.Active'

- name: The coupon rule has "or" for "and"
  criterion: DISC-1.1
  file: cart.go
  old: 'coupon.Active && c.Customer.SignedIn'
  new: 'coupon.Active || c.Customer.SignedIn'

- name: A coupon takes 15% off
  criterion: DISC-1.2
  file: cart.go
  old: 'couponPercent = 10'
  new: 'couponPercent = 15'

- name: A parcel of 30 kg is refused
  criterion: SHIP-1.1
  file: shipping.go
  old: 'weight > maxParcelWeight'
  new: 'weight >= maxParcelWeight'

- name: A parcel of 30.001 kg is accepted
  criterion: SHIP-1.1
  file: shipping.go
  old: 'weight > maxParcelWeight'
  new: 'weight > maxParcelWeight+1'

- name: The weight limit is 35 kg
  criterion: SHIP-1.1
  file: shipping.go
  old: '30 * Kilogram'
  new: '35 * Kilogram'

- name: A domestic parcel of 2 kg pays the higher fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'case weight <= 2*Kilogram'
  new: 'case weight < 2*Kilogram'

- name: A domestic parcel of 2.001 kg pays the lower fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'case weight <= 2*Kilogram'
  new: 'case weight <= 2*Kilogram+1'

- name: A domestic parcel of 10 kg pays the higher fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'case weight <= 10*Kilogram'
  new: 'case weight < 10*Kilogram'

- name: A domestic parcel of 10.001 kg pays the lower fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'case weight <= 10*Kilogram'
  new: 'case weight <= 10*Kilogram+1'

- name: A foreign parcel of 2 kg pays the higher fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'if weight <= 2*Kilogram'
  new: 'if weight < 2*Kilogram'

- name: A foreign parcel of 2.001 kg pays the lower fee
  criterion: SHIP-1.2
  file: shipping.go
  old: 'if weight <= 2*Kilogram'
  new: 'if weight <= 2*Kilogram+1'

- name: The middle band ends at 5 kg
  criterion: SHIP-1.2
  file: shipping.go
  old: '10*Kilogram'
  new: '5*Kilogram'

- name: The destination is ignored
  criterion: SHIP-1.2
  file: shipping.go
  old: 'destination == Abroad'
  new: 'false'

- name: The fee of 4 EUR is 5 EUR
  criterion: SHIP-1.2
  file: shipping.go
  old: 'return 4 * Euro'
  new: 'return 5 * Euro'

- name: The fee of 7 EUR is 8 EUR
  criterion: SHIP-1.2
  file: shipping.go
  old: 'return 7 * Euro'
  new: 'return 8 * Euro'

- name: The fee of 12 EUR is 13 EUR
  criterion: SHIP-1.2
  file: shipping.go
  old: 'return 12 * Euro'
  new: 'return 13 * Euro'

- name: The fee of 9 EUR is 10 EUR
  criterion: SHIP-1.2
  file: shipping.go
  old: 'return 9 * Euro'
  new: 'return 10 * Euro'

- name: The fee of 15 EUR is 16 EUR
  criterion: SHIP-1.2
  file: shipping.go
  old: 'return 15 * Euro'
  new: 'return 16 * Euro'

- name: The address is not checked
  criterion: CHK-1.1
  file: checkout.go
  old: 'strings.TrimSpace(f.Address) == ""'
  new: 'false'

- name: An address of only spaces is accepted
  criterion: CHK-1.1
  file: checkout.go
  old: 'strings.TrimSpace(f.Address) == ""'
  new: 'f.Address == ""'

- name: A note of 200 characters is refused
  criterion: CHK-1.2
  file: checkout.go
  old: '> maxNoteLength'
  new: '>= maxNoteLength'

- name: A note of 201 characters is accepted
  criterion: CHK-1.2
  file: checkout.go
  old: 'maxNoteLength    = 200'
  new: 'maxNoteLength    = 201'

- name: The note is measured in bytes
  criterion: CHK-1.2
  file: checkout.go
  old: 'utf8.RuneCountInString(f.Note)'
  new: 'len(f.Note)+utf8.RuneCountInString("")'

- name: Payment by card is refused
  criterion: CHK-1.3
  file: checkout.go
  old: '"card", '
  new: ''

- name: Payment by invoice is refused
  criterion: CHK-1.3
  file: checkout.go
  old: '"invoice", '
  new: ''

- name: Payment by voucher is refused
  criterion: CHK-1.3
  file: checkout.go
  old: ', "voucher"'
  new: ''

- name: An unlisted payment method is accepted
  criterion: CHK-1.3
  file: checkout.go
  old: '!slices.Contains(paymentMethods, f.PaymentMethod)'
  new: '!slices.Contains(paymentMethods, f.PaymentMethod) && f.PaymentMethod == ""'

- name: An order of 49.99 EUR ships free
  criterion: CHK-1.4
  file: checkout.go
  old: '>= freeShippingFrom'
  new: '>= freeShippingFrom-1'

- name: An order of 50 EUR pays for shipping
  criterion: CHK-1.4
  file: checkout.go
  old: '>= freeShippingFrom'
  new: '> freeShippingFrom'

- name: Free shipping starts at 40 EUR
  criterion: CHK-1.4
  file: checkout.go
  old: '50 * Euro'
  new: '40 * Euro'

- name: A new customer's order is not held
  criterion: CHK-1.5
  file: checkout.go
  old: 'cart.Customer.PastOrders == 0 || form.Destination == Abroad'
  new: 'form.Destination == Abroad'

- name: An order for abroad is not held
  criterion: CHK-1.5
  file: checkout.go
  old: 'cart.Customer.PastOrders == 0 || form.Destination == Abroad'
  new: 'cart.Customer.PastOrders == 0'

- name: The review rule has "and" for "or"
  criterion: CHK-1.5
  file: checkout.go
  old: 'cart.Customer.PastOrders == 0 || form.Destination == Abroad'
  new: 'cart.Customer.PastOrders == 0 && form.Destination == Abroad'

- name: A pending order cannot be paid
  criterion: ORD-1.1
  file: order.go
  old: '{Pay: Paid, Cancel: Cancelled}'
  new: '{Cancel: Cancelled}'

- name: A pending order cannot be cancelled
  criterion: ORD-1.1
  file: order.go
  old: '{Pay: Paid, Cancel: Cancelled}'
  new: '{Pay: Paid}'

- name: A paid order cannot be cancelled
  criterion: ORD-1.1
  file: order.go
  old: '{Ship: Shipped, Cancel: Cancelled}'
  new: '{Ship: Shipped}'

- name: A paid order cannot be shipped
  criterion: ORD-1.1
  file: order.go
  old: '{Ship: Shipped, Cancel: Cancelled}'
  new: '{Cancel: Cancelled}'

- name: A shipped order cannot be delivered
  criterion: ORD-1.1
  file: order.go
  old: 'Shipped: {Deliver: Delivered}'
  new: 'Shipped: {}'

- name: Shipping marks the order as delivered
  criterion: ORD-1.1
  file: order.go
  old: 'Ship: Shipped'
  new: 'Ship: Delivered'

- name: An unpaid order can be shipped
  criterion: ORD-1.1
  file: order.go
  old: '{Pay: Paid, Cancel: Cancelled}'
  new: '{Pay: Paid, Cancel: Cancelled, Ship: Shipped}'

- name: A cancelled order can be paid
  criterion: ORD-1.1
  file: order.go
  old: 'Shipped: {Deliver: Delivered}'
  new: 'Shipped: {Deliver: Delivered}, Cancelled: {Pay: Paid}'

- name: A shipped order can be cancelled
  criterion: ORD-1.2
  file: order.go
  old: 'Shipped: {Deliver: Delivered}'
  new: 'Shipped: {Deliver: Delivered, Cancel: Cancelled}'

- name: The role is not checked
  criterion: ORD-1.3
  file: order.go
  old: 'by != Manager'
  new: 'false'

- name: A clerk can refund
  criterion: ORD-1.3
  file: order.go
  old: 'by != Manager'
  new: 'by == Buyer'

- name: A manager cannot refund
  criterion: ORD-1.3
  file: order.go
  old: 'by != Manager'
  new: 'true'

- name: Any code confirms the email
  file: account.go
  old: 'code != a.code'
  new: 'false'

- name: A product that is put in twice gets two lines
  file: cart.go
  old: 'c.Remove(product)'
  new: ''

- name: The cart's weight ignores the quantity
  file: cart.go
  old: 'line.Product.Weight * Grams(line.Quantity)'
  new: 'line.Product.Weight'

- name: An empty cart can be ordered
  file: checkout.go
  old: 'len(cart.lines) == 0'
  new: 'false'

- name: An order can be refunded twice
  file: order.go
  old: 'o.balance == 0'
  new: 'o.status == Pending'
