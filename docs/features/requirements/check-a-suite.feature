@CHECK-1
Feature: Check a suite
  As a tester, I want to check the suite so that no gap goes unseen.

  @CHECK-1.2 @negative
  Scenario: The tester checks the suite
    Given the author has changed a limit
    When the tester checks the suite
    Then the check fails

  @CHECK-1.1
  Rule: The check fails if an obligation has no scenario and the obligation is not waived

    @negative
    Scenario: An obligation has no scenario and the obligation is not waived
      Given an obligation has no scenario
      And the obligation is not waived
      When the tester checks the suite
      Then the check fails

    @functional @assumed
    Scenario: An obligation has a scenario
      Given an obligation has a scenario
      And the obligation is not waived
      When the tester checks the suite
      Then the check does not fail

    @functional @assumed
    Scenario: The obligation is waived
      Given an obligation has no scenario
      And the obligation is waived
      When the tester checks the suite
      Then the check does not fail

  @CHECK-1.3
  Rule: If the document has an open question and the check is strict, the check fails

    @negative
    Scenario: The document has an open question and the check is strict
      Given the document has an open question
      And the check is strict
      When the tester checks the suite
      Then the check fails

    @functional @assumed
    Scenario: The document does not have an open question
      Given the document does not have an open question
      And the check is strict
      When the tester checks the suite
      Then the check does not fail

    @functional @assumed
    Scenario: The check is not strict
      Given the document has an open question
      And the check is not strict
      When the tester checks the suite
      Then the check does not fail
