@get-books-bookid
Feature: GET /books/{bookId}

  Background:
    Given a "book" exists
    And a request to "GET /books/{bookId}"
    And "bookId" is set to "${book.bookId}"

  @functional @smoke
  Scenario: A valid request is accepted
    When I send it
    Then the status is 200
    And the response matches the API description
