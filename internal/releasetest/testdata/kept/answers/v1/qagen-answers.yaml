version: 1
answers:
  # > signup, REG-1.4: The form should feel fast.
  Q-be2c02ce57: The form should respond within 2 seconds.
confirmed:
  # > signup, REG-1.2: Given the visitor does not accept the terms, when the visitor confirms the email, then the system does not activate the account
  - O-2e7dd2337d
  # > signup, REG-1.2: Given the visitor accepts the terms, when the visitor does not confirm the email, then the system does not activate the account
  - O-45deef999a
readings: {REG-1.1: {limits: [{subject: password, op: "<=", value: 128, unit: characters, kind: validity}]}}