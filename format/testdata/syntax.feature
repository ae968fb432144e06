Feature: Feature
  first
  > @admin only
  > # not a comment
  > Scenario: no
  Given no
  | a |
  > """

  @two-words
  Scenario Outline: @a | b \ c \n \| <tag> # d """ e
    first
    > @admin only
    > # not a comment
    > Scenario: no
    > Given no
    | a |
    > """

    Given @a | b \ c \n \| <tag> # d """ e second line
      """
      first
      @admin only
      # not a comment
      Scenario: no
      Given no
      | a |
      \"\"\"
      ```
        indented

      """
    When @a | b \ c \n \| <tag> # d """ e
      | @a \| b \\ c \\n \\\| <tag> # d """ e | two\nlines |
      | short                                 |            |
    Then <v> @a | b \ c \n \| <tag> # d """ e

    Examples:
      | v                                           |
      | @a \| b \\ c \\n \\\| <tag> # d """ e\nmore |
