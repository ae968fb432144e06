Feature: Sign up

  @REG-1.2
  Scenario: Activation
    When the visitor confirms the email
    Then the system activates the account
