@LIVE-1
Feature: Keep a suite in step
  As a tester, I want to generate the features so that they follow the requirements.

  @LIVE-1.1 @functional
  Scenario: The tester generates the features: the tester has edited a scenario
    Given the tester has edited a scenario
    When the tester generates the features
    Then the edit stays

  @LIVE-1.2 @functional
  Scenario: The tester generates the features: the tester has deleted a scenario
    Given the tester has deleted a scenario
    When the tester generates the features
    Then the scenario stays deleted

  @LIVE-1.3 @functional
  Scenario: The tester generates the features: the author has changed a limit
    Given the author has changed a limit
    When the tester generates the features
    Then the features probe the new limit

  @LIVE-1.4 @functional
  Scenario: The tester generates the features: a newer qagen has written the lock
    Given a newer qagen has written the lock
    When the tester generates the features
    Then the exit code is 1 and no file changes
