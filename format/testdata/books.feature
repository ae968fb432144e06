Feature: POST /books

  Background:
    Given I am authorized
    And an "author" exists
    And a request to "POST /books" with:
      """json
      {"authorId": "${author.id}", "title": "Winter roads", "pages": 120}
      """

  @post-books.pages @boundary @negative
  Scenario: A book with 0 pages is refused
    The minimum is 1.

    When I send it with "pages" set to 0
    Then the status is 400
    And the response has the headers:
      | name         | value            |
      | Content-Type | application/json |
    But no book is created
