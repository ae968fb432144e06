@PLAN-1
Feature: Plan the tests
  As a tester, I want to plan the document so that I see what must be tested.

  @PLAN-1.4 @functional
  Scenario: The tester plans the document: the criterion "The name must be 3 to 9 characters long"
    Given the criterion "The name must be 3 to 9 characters long"
    When the tester plans the document
    Then the plan probes "2, 3, 9, 10"

  @PLAN-1.5 @functional
  Scenario: The tester plans the document: the criterion "The page should feel fast"
    Given the criterion "The page should feel fast"
    When the tester plans the document
    Then the plan has a question and no obligation

  @PLAN-1.1
  Rule: The level must be one of quick, standard or exhaustive

    @functional
    Scenario Outline: The level is <level>: accepted
      When the level is <level>
      Then the level is accepted

      Examples:
        | level      |
        | quick      |
        | standard   |
        | exhaustive |

    @negative
    Scenario: An unlisted level is refused
      When the level is none of quick, standard or exhaustive
      Then the level is refused

  @PLAN-1.2
  Rule: The strength must be between 2 and 4

    @boundary
    Scenario Outline: A strength of <value> is <result>
      When the strength is <value>
      Then the strength is <result>

      Examples:
        | value | result   |
        | 1     | refused  |
        | 2     | accepted |
        | 4     | accepted |
        | 5     | refused  |

  @PLAN-1.3
  Rule: The cap must be at least 0

    @boundary
    Scenario Outline: A cap of <value> is <result>
      When the cap is <value>
      Then the cap is <result>

      Examples:
        | value | result   |
        | -1    | refused  |
        | 0     | accepted |

  @PLAN-1.6
  Rule: If the criterion is longer than 4000 characters, the plan has a note that it is too long

    @boundary @assumed
    Scenario: The criterion is 4000 characters long
      Given the criterion is 4000 characters long
      When the tester plans the document
      Then the plan does not have a note that it is too long

    @boundary
    Scenario: The criterion is 4001 characters long
      Given the criterion is 4001 characters long
      When the tester plans the document
      Then the plan has a note that it is too long
