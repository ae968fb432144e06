@REG-1
Feature: Create an account
  As a visitor, I want to create an account so that I can place orders.

  @REG-1.1
  Rule: The password must be 8 to 64 characters long

    @boundary
    Scenario Outline: A password of <length> characters is <result>
      When the password is <length> characters long
      Then the password is <result>

      Examples:
        | length | result   |
        | 7      | refused  |
        | 64     | accepted |
        | 65     | refused  |

  @REG-1.2
  Rule: If the visitor accepts the terms and confirms the email, the system activates the account

    @functional
    Scenario: The visitor accepts the terms and confirms the email
      Given the visitor accepts the terms
      When the visitor confirms the email
      Then the system activates the account

    @negative @assumed
    Scenario: The visitor does not accept the terms
      Given the visitor does not accept the terms
      When the visitor confirms the email
      Then the system does not activate the account

  @REG-1.3
  Rule: The confirmation email arrives within 60 seconds

    @functional
    Scenario: The confirmation email arrives within 60 seconds
      When Zoë signs up
      Then the confirmation email arrives within 60 seconds
