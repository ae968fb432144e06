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
        | 8      | accepted |

  @REG-1.2
  Rule: If the visitor accepts the terms and confirms the email, the system activates the account
    The terms are those of the visitor's country.

    @negative @assumed
    Scenario: The visitor does not accept the terms
      Given the visitor does not accept the terms
      When the visitor confirms the email
      Then the system does not activate the account
      And the visitor can still accept the terms
