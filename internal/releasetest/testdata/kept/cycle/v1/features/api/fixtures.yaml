# How a run gets what the features need. Edit it where the description is silent.
version: 1

# To use things that exist, in place of creating them (--environment staging):
# pinned:
#   staging:
#     author: {id: 42}
#
# To change every request to an operation, or with "*" to each that has the input:
# operations:
#   POST /books:
#     set: {currency: EUR}
#     without: [subtitle]
#
# To get a token from the service itself:
# login:
#   default:
#     request: POST /login
#     body: {username: "${env.API_USER}", password: "${env.API_PASSWORD}"}
#     token: access_token

resources:
  book:
    # No operation creates or lists one. Pin one, or add a create call.
    key: bookId
    read:
      request: GET /books/{bookId}
      set: {"bookId": "${book.bookId}"}
