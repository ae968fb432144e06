@get-magazines
Feature: GET /magazines

  Background:
    Given a request to "GET /magazines"

  @functional @smoke
  Scenario: A valid request is accepted
    When I send it
    Then the status is 200
    And the response matches the API description
