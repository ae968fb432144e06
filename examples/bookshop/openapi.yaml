openapi: 3.0.3
info:
  title: Bookshop
  version: 1.0.0
  description: |
    The catalogue, reviews and orders of a small bookshop.

    Authors and books are shared: every caller can read and change them.
    Reviews can be read by every caller. Orders are private.

    The token is checked before anything else. Bodies are JSON of at most 1 MiB.
    Read-only fields in a request are ignored, as are unknown query parameters.
    A method that a path does not list gives 405.
servers:
  - url: http://127.0.0.1:8080
security:
  - bearerAuth: []
tags:
  - name: service
  - name: authors
  - name: books
  - name: reviews
  - name: orders

paths:
  /health:
    get:
      operationId: getHealth
      tags: [service]
      summary: Check that the service is up
      security: []
      responses:
        "200":
          description: The service is up.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}

  /authors:
    get:
      operationId: listAuthors
      tags: [authors]
      summary: List authors
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: A page of authors, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AuthorPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: createAuthor
      tags: [authors]
      summary: Add an author
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Author"}
      responses:
        "201":
          description: The new author.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Author"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}

  /authors/{authorId}:
    parameters:
      - {$ref: "#/components/parameters/AuthorId"}
    get:
      operationId: getAuthor
      tags: [authors]
      summary: Get an author
      responses:
        "200":
          description: The author.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Author"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: deleteAuthor
      tags: [authors]
      summary: Delete an author
      responses:
        "204":
          description: The author was deleted.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The author still has books.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

  /books:
    get:
      operationId: listBooks
      tags: [books]
      summary: List books
      description: A book is listed if it matches every filter that is given.
      parameters:
        - name: genre
          in: query
          description: Only books of this genre.
          schema: {$ref: "#/components/schemas/Genre"}
        - name: authorId
          in: query
          description: Only books by this author.
          schema: {type: integer, format: int64, minimum: 1}
        - name: inPrint
          in: query
          description: Only books that are, or are not, in print.
          schema: {type: boolean}
        - name: minPrice
          in: query
          description: Only books that cost at least this much.
          schema: {type: number, minimum: 0}
        - name: maxPrice
          in: query
          description: Only books that cost at most this much.
          schema: {type: number, minimum: 0}
        - name: q
          in: query
          description: Only books whose title contains this text, ignoring case.
          schema: {type: string, minLength: 1, maxLength: 50}
        - name: sort
          in: query
          description: >-
            The field to sort by; a leading minus sorts in descending order. Titles are
            compared by code point. Without it, and among equals, the oldest comes first.
          schema: {type: string, enum: [title, -title, price, -price]}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: A page of books.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BookPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: createBook
      tags: [books]
      summary: Add a book
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
      responses:
        "201":
          description: The new book.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409":
          description: Another book has this ISBN.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422":
          description: No author has this authorId.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

  /books/{bookId}:
    parameters:
      - {$ref: "#/components/parameters/BookId"}
    get:
      operationId: getBook
      tags: [books]
      summary: Get a book
      responses:
        "200":
          description: The book.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    put:
      operationId: replaceBook
      tags: [books]
      summary: Replace a book
      description: Optional fields that are left out are removed, or go back to their defaults.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
      responses:
        "200":
          description: The book as it now is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: Another book has this ISBN.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422":
          description: No author has this authorId.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
    patch:
      operationId: updateBook
      tags: [books]
      summary: Change some fields of a book
      description: Fields that are left out keep their values. Tags and dimensions are replaced whole.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BookPatch"}
      responses:
        "200":
          description: The book as it now is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: Another book has this ISBN.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422":
          description: No author has this authorId.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
    delete:
      operationId: deleteBook
      tags: [books]
      summary: Delete a book
      description: Its reviews are deleted with it. Orders for it are kept.
      responses:
        "204":
          description: The book was deleted.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /books/{bookId}/reviews:
    parameters:
      - {$ref: "#/components/parameters/BookId"}
    get:
      operationId: listReviews
      tags: [reviews]
      summary: List the reviews of a book
      parameters:
        - name: limit
          in: query
          description: The most reviews to return.
          schema: {type: integer, minimum: 1, maximum: 50, default: 10}
        - name: cursor
          in: query
          description: The nextCursor of the page before. Leave it out for the first page.
          schema: {type: string}
      responses:
        "200":
          description: A page of reviews, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReviewPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: createReview
      tags: [reviews]
      summary: Review a book
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Review"}
      responses:
        "201":
          description: The new review.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}

  /books/{bookId}/reviews/{reviewId}:
    parameters:
      - {$ref: "#/components/parameters/BookId"}
      - {$ref: "#/components/parameters/ReviewId"}
    get:
      operationId: getReview
      tags: [reviews]
      summary: Get a review
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: deleteReview
      tags: [reviews]
      summary: Delete your own review
      responses:
        "204":
          description: The review was deleted.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403":
          description: Someone else wrote the review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "404": {$ref: "#/components/responses/NotFound"}

  /orders:
    get:
      operationId: listOrders
      tags: [orders]
      summary: List your orders
      parameters:
        - name: status
          in: query
          description: Only orders with this status.
          schema: {type: string, enum: [placed, cancelled]}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: A page of the caller's orders, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrderPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: createOrder
      tags: [orders]
      summary: Place an order
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
      responses:
        "201":
          description: The new order, which belongs to the caller.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422":
          description: An item names a book that does not exist.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

  /orders/{orderId}:
    parameters:
      - {$ref: "#/components/parameters/OrderId"}
    get:
      operationId: getOrder
      tags: [orders]
      summary: Get one of your orders
      description: Someone else's order gives 404.
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /orders/{orderId}/cancel:
    parameters:
      - {$ref: "#/components/parameters/OrderId"}
    post:
      operationId: cancelOrder
      tags: [orders]
      summary: Cancel one of your orders
      description: Someone else's order gives 404.
      responses:
        "200":
          description: The order, now cancelled.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The order is already cancelled.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

components:
  securitySchemes:
    bearerAuth:
      type: http
      scheme: bearer

  parameters:
    AuthorId:
      name: authorId
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 1}
    BookId:
      name: bookId
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 1}
    ReviewId:
      name: reviewId
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 1}
    OrderId:
      name: orderId
      in: path
      required: true
      schema: {type: string, format: uuid}
    Limit:
      name: limit
      in: query
      description: The most items to return.
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    Offset:
      name: offset
      in: query
      description: The number of items to skip.
      schema: {type: integer, format: int64, minimum: 0, default: 0}

  headers:
    Location:
      description: Where the new resource can be fetched.
      required: true
      schema: {type: string, format: uri-reference}

  responses:
    BadRequest:
      description: A parameter or the body is malformed, or breaks one of its rules.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The bearer token is missing or not valid.
      headers:
        WWW-Authenticate:
          required: true
          schema: {type: string}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such resource.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    UnsupportedMediaType:
      description: The body is not application/json.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}

  schemas:
    Error:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code:
          type: string
          enum:
            - invalid_request
            - unauthorized
            - forbidden
            - not_found
            - method_not_allowed
            - conflict
            - unsupported_media_type
            - unknown_reference
            - internal
        message: {type: string}

    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [ok]}

    Author:
      type: object
      additionalProperties: false
      required: [id, name, createdAt]
      properties:
        id: {type: integer, format: int64, minimum: 1, readOnly: true}
        name: {type: string, minLength: 1, maxLength: 80, example: Nora Haddad}
        country:
          type: string
          pattern: "^[A-Z]{2}$"
          description: A two-letter country code.
          example: FR
        createdAt: {type: string, format: date-time, readOnly: true}

    AuthorPage:
      type: object
      additionalProperties: false
      required: [items, total]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Author"}
        total:
          type: integer
          minimum: 0
          description: The number of matching authors on all pages.

    Genre:
      type: string
      enum: [fiction, science, history, children, poetry]

    Isbn:
      type: string
      pattern: "^97[89][0-9]{10}$"
      description: An ISBN-13 without hyphens, unique among books. The check digit is not verified.
      example: "9780306406157"

    Price:
      type: number
      minimum: 0
      exclusiveMinimum: true
      maximum: 1000
      multipleOf: 0.01
      description: In euros.
      example: 14.5

    Tags:
      type: array
      maxItems: 5
      uniqueItems: true
      items: {type: string, minLength: 2, maxLength: 20, pattern: "^[a-z0-9-]+$"}
      example: [sea, first-novel]

    Dimensions:
      type: object
      additionalProperties: false
      required: [widthMm, heightMm]
      properties:
        widthMm: {type: integer, minimum: 50, maximum: 500, example: 129}
        heightMm: {type: integer, minimum: 50, maximum: 500, example: 198}

    Book:
      type: object
      additionalProperties: false
      required: [id, title, authorId, isbn, genre, price, createdAt]
      properties:
        id: {type: integer, format: int64, minimum: 1, readOnly: true}
        title: {type: string, minLength: 1, maxLength: 120, example: The Quiet Harbour}
        subtitle: {type: string, minLength: 1, maxLength: 200, nullable: true}
        authorId:
          type: integer
          format: int64
          minimum: 1
          description: The ID of an existing author.
          example: 1
        isbn: {$ref: "#/components/schemas/Isbn"}
        genre: {$ref: "#/components/schemas/Genre"}
        format: {type: string, enum: [paperback, hardcover, ebook], default: paperback}
        price: {$ref: "#/components/schemas/Price"}
        pages: {type: integer, minimum: 1, maximum: 5000, example: 320}
        inPrint: {type: boolean, default: true}
        tags: {$ref: "#/components/schemas/Tags"}
        dimensions: {$ref: "#/components/schemas/Dimensions"}
        createdAt: {type: string, format: date-time, readOnly: true}

    BookPatch:
      type: object
      additionalProperties: false
      properties:
        title: {type: string, minLength: 1, maxLength: 120, example: The Quiet Harbour}
        subtitle: {type: string, minLength: 1, maxLength: 200, nullable: true}
        authorId:
          type: integer
          format: int64
          minimum: 1
          description: The ID of an existing author.
          example: 1
        isbn: {$ref: "#/components/schemas/Isbn"}
        genre: {$ref: "#/components/schemas/Genre"}
        format: {type: string, enum: [paperback, hardcover, ebook]}
        price: {$ref: "#/components/schemas/Price"}
        pages: {type: integer, minimum: 1, maximum: 5000, example: 320}
        inPrint: {type: boolean}
        tags: {$ref: "#/components/schemas/Tags"}
        dimensions: {$ref: "#/components/schemas/Dimensions"}

    BookPage:
      type: object
      additionalProperties: false
      required: [items, total]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Book"}
        total:
          type: integer
          minimum: 0
          description: The number of matching books on all pages.

    Review:
      type: object
      additionalProperties: false
      required: [id, bookId, reviewer, rating, createdAt]
      properties:
        id: {type: integer, format: int64, minimum: 1, readOnly: true}
        bookId: {type: integer, format: int64, minimum: 1, readOnly: true}
        reviewer: {type: string, readOnly: true, description: The name of the caller who wrote it.}
        rating: {type: integer, minimum: 1, maximum: 5, example: 4}
        comment: {type: string, maxLength: 1000, example: "Slow to start, then hard to put down."}
        createdAt: {type: string, format: date-time, readOnly: true}

    ReviewPage:
      type: object
      additionalProperties: false
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Review"}
        nextCursor:
          type: string
          nullable: true
          description: The cursor of the next page, or null on the last page.

    LineItem:
      type: object
      additionalProperties: false
      required: [bookId, quantity]
      properties:
        bookId:
          type: integer
          format: int64
          minimum: 1
          description: The ID of an existing book.
          example: 1
        quantity: {type: integer, minimum: 1, maximum: 20, example: 2}

    CardPayment:
      type: object
      additionalProperties: false
      required: [method, holder, cardNumber]
      properties:
        method: {type: string, enum: [card]}
        holder: {type: string, minLength: 1, maxLength: 60, example: Ada Byrne}
        cardNumber: {type: string, pattern: "^[0-9]{16}$", writeOnly: true, example: "4242424242424242"}

    InvoicePayment:
      type: object
      additionalProperties: false
      required: [method, company]
      properties:
        method: {type: string, enum: [invoice]}
        company: {type: string, minLength: 1, maxLength: 100, example: Harbour Road School}
        termsDays: {type: integer, minimum: 7, maximum: 90, default: 30}

    Payment:
      oneOf:
        - {$ref: "#/components/schemas/CardPayment"}
        - {$ref: "#/components/schemas/InvoicePayment"}
      discriminator:
        propertyName: method
        mapping:
          card: "#/components/schemas/CardPayment"
          invoice: "#/components/schemas/InvoicePayment"

    Order:
      type: object
      additionalProperties: false
      required: [id, status, items, email, payment, total, createdAt]
      properties:
        id: {type: string, format: uuid, readOnly: true}
        status: {type: string, enum: [placed, cancelled], readOnly: true}
        items:
          type: array
          minItems: 1
          maxItems: 10
          items: {$ref: "#/components/schemas/LineItem"}
        email:
          type: string
          format: email
          maxLength: 254
          description: Where the receipt is sent.
          example: ada@example.com
        deliverOn:
          type: string
          format: date
          description: The preferred day of delivery.
          example: "2030-05-17"
        giftMessage:
          type: string
          description: Printed on a card in the parcel. At most 200 characters.
        payment: {$ref: "#/components/schemas/Payment"}
        total:
          type: number
          minimum: 0
          readOnly: true
          description: In euros, at the prices when the order was placed.
        createdAt: {type: string, format: date-time, readOnly: true}

    OrderPage:
      type: object
      additionalProperties: false
      required: [items, total]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Order"}
        total:
          type: integer
          minimum: 0
          description: The number of matching orders on all pages.
