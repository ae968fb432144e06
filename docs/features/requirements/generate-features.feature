@GEN-1
Feature: Generate features
  As a tester, I want to generate the features so that I can run them.

  @GEN-1.1
  Rule: The format must be one of gherkin, markdown or json

    @functional
    Scenario Outline: The format is <format>: accepted
      When the format is <format>
      Then the format is accepted

      Examples:
        | format   |
        | gherkin  |
        | markdown |
        | json     |

    @negative
    Scenario: An unlisted format is refused
      When the format is none of gherkin, markdown or json
      Then the format is refused

  @GEN-1.2
  Rule: When the tester generates the features twice, the second run changes no file

    @functional
    Scenario: The tester generates the features twice
      When the tester generates the features twice
      Then the second run changes no file

  @GEN-1.3
  Rule: When the tester generates the features on one processor, the files have the same bytes as on four

    @functional
    Scenario: The tester generates the features on one processor
      When the tester generates the features on one processor
      Then the files have the same bytes as on four

  @GEN-1.4
  Rule: The command writes the files unless the run is a dry run

    @functional
    Scenario: The run is not a dry run
      Given the run is not a dry run
      When the tester generates the features
      Then the command writes the files

    @negative @assumed
    Scenario: The run is a dry run
      Given the run is a dry run
      When the tester generates the features
      Then the command does not write the files

  @GEN-1.5
  Rule: If the document is missing, the exit code is 2

    @functional
    Scenario: The document is missing
      Given the document is missing
      When the tester generates the features
      Then the exit code is 2
