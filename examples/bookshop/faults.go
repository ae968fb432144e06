package bookshop

// A Class is a kind of mistake.
type Class string

// The classes, in the order in which [Faults] gives them.
const (
	TooLax     Class = "too-lax"
	TooStrict  Class = "too-strict"
	Validation Class = "validation"
	Responses  Class = "responses"
	Auth       Class = "auth"
	Lifecycle  Class = "lifecycle"
	Queries    Class = "queries"
	Crashes    Class = "crashes"
)

// A Fault is one mistake that the service can be told to make.
type Fault struct {
	Name        string // what to pass to [New]
	Class       Class
	Description string // one line, on what the faulty service does
}

// Faults returns a new slice of every fault, grouped by class.
func Faults() []Fault {
	return []Fault{
		{"title-one-too-long", TooLax, "a title of 121 characters is accepted"},
		{"empty-name-accepted", TooLax, "an author's name may be empty"},
		{"zero-pages-accepted", TooLax, "a book may have 0 pages"},
		{"zero-price-accepted", TooLax, "the price's exclusive minimum is taken as inclusive"},
		{"one-tag-too-many", TooLax, "a book may have 6 tags"},
		{"rating-one-too-high", TooLax, "a rating of 6 is accepted"},
		{"quantity-unbounded", TooLax, "a line item's quantity has no maximum"},
		{"empty-order-accepted", TooLax, "an order may have no items"},
		{"gift-message-unbounded", TooLax, "the gift message's limit, stated only in words, is not enforced"},
		{"patch-pages-unbounded", TooLax, "PATCH, unlike POST and PUT, puts no maximum on pages"},
		{"limit-uncapped", TooLax, "the book list takes a limit above 100"},
		{"negative-offset-accepted", TooLax, "a negative offset is taken as 0"},

		{"title-counts-bytes", TooStrict, "a title's length is counted in bytes"},
		{"longest-name-refused", TooStrict, "an author's name of exactly 80 characters is refused"},
		{"most-pages-refused", TooStrict, "a book of exactly 5000 pages is refused"},
		{"price-under-one-refused", TooStrict, "a price from 0.01 to 0.99 is refused"},
		{"most-tags-refused", TooStrict, "a book with exactly 5 tags is refused"},
		{"empty-tags-refused", TooStrict, "an empty list of tags is refused"},
		{"lowest-rating-refused", TooStrict, "a rating of 1 is refused"},
		{"largest-limit-refused", TooStrict, "the author list refuses a limit of 100"},
		{"least-height-refused", TooStrict, "a height of exactly 50 mm is refused"},
		{"most-items-refused", TooStrict, "an order of exactly 10 items is refused"},
		{"last-genre-refused", TooStrict, "a book cannot be given the last genre in the enum"},
		{"null-subtitle-refused", TooStrict, "null is refused for the nullable subtitle"},

		{"isbn-unanchored", Validation, "any text that contains an ISBN is accepted"},
		{"format-unchecked", Validation, "a book's format may be any string"},
		{"repeated-tag-accepted", Validation, "tags need not be unique"},
		{"fraction-of-cent-accepted", Validation, "a price need not be a multiple of 0.01"},
		{"nested-unknown-field-accepted", Validation, "unknown fields in dimensions are ignored"},
		{"email-not-required", Validation, "an order without an email address is accepted"},
		{"string-taken-as-integer", Validation, "pages may be a string of digits"},
		{"null-boolean-accepted", Validation, "null for inPrint is taken as leaving it out"},
		{"fraction-truncated", Validation, "a rating of 3.5 is taken as 3"},
		{"impossible-date-accepted", Validation, "a delivery date is checked only for its shape"},
		{"invoice-company-not-required", Validation, "the second kind of payment may lack a required field"},
		{"content-type-ignored", Validation, "a body is read as JSON whatever its media type"},

		{"create-gives-200", Responses, "a new review is answered with 200"},
		{"location-missing", Responses, "a new book has no Location header"},
		{"location-wrong", Responses, "a new review's Location leaves out the book"},
		{"card-number-returned", Responses, "the write-only card number is returned"},
		{"internal-field-returned", Responses, "a new order shows an undeclared field"},
		{"timestamp-without-zone", Responses, "a new author's createdAt has no time zone"},
		{"empty-list-is-null", Responses, "a book without reviews has null for items"},
		{"number-sent-as-string", Responses, "a fetched order's total is a string"},
		{"not-found-wrong-shape", Responses, "a 404's body does not follow the error schema"},
		{"json-sent-as-text", Responses, "a fetched order is labelled text/plain"},
		{"list-omits-isbn", Responses, "listed books lack their required ISBN"},
		{"status-outside-enum", Responses, "a cancelled order's status is in capitals"},

		{"author-list-public", Auth, "authors can be listed without a token"},
		{"book-delete-public", Auth, "a book can be deleted without a token"},
		{"patch-takes-any-token", Auth, "PATCH checks only that there is an Authorization header"},
		{"token-prefix-match", Auth, "a valid token with more characters after it is accepted"},
		{"empty-token-accepted", Auth, "the Bearer scheme with no token is accepted"},
		{"auth-scheme-ignored", Auth, "a token is accepted under any scheme, such as Basic"},
		{"validation-before-auth", Auth, "a new author is validated before the token is checked"},
		{"challenge-missing", Auth, "a 401 has no WWW-Authenticate header"},
		{"others-order-read", Auth, "someone else's order can be fetched"},
		{"others-order-cancelled", Auth, "someone else's order can be cancelled"},
		{"others-orders-listed", Auth, "the order list shows everyone's orders"},
		{"others-review-deleted", Auth, "someone else's review can be deleted"},

		{"author-delete-not-saved", Lifecycle, "deleting an author succeeds but removes nothing"},
		{"author-with-books-deleted", Lifecycle, "an author who still has books can be deleted"},
		{"deleted-book-still-listed", Lifecycle, "a deleted book stays in the list"},
		{"unknown-author-accepted", Lifecycle, "a book may refer to an author who does not exist"},
		{"default-not-applied", Lifecycle, "inPrint is false when it is left out"},
		{"patch-clears-tags", Lifecycle, "a PATCH that does not mention tags removes them"},
		{"patch-not-saved", Lifecycle, "PATCH returns the changed book but does not store it"},
		{"put-merges", Lifecycle, "PUT keeps the optional fields that it leaves out"},
		{"put-resets-created-at", Lifecycle, "PUT sets createdAt to the present"},
		{"update-repeats-isbn", Lifecycle, "an update can give a book another book's ISBN"},
		{"review-under-any-book", Lifecycle, "a review is found under a book that it does not belong to"},
		{"cancel-repeats", Lifecycle, "cancelling an order twice succeeds twice"},

		{"genre-filter-ignored", Queries, "the genre filter has no effect"},
		{"false-filter-ignored", Queries, "inPrint=false is taken as no filter"},
		{"min-price-exclusive", Queries, "minPrice leaves out books at exactly that price"},
		{"max-price-lost-with-min", Queries, "maxPrice has no effect when minPrice is given too"},
		{"search-case-sensitive", Queries, "the search tells capitals from small letters"},
		{"descending-sort-ignored", Queries, "a descending sort is ascending"},
		{"price-sorted-as-text", Queries, "sorting by price puts 105 before 24"},
		{"offset-counts-pages", Queries, "the book list's offset skips pages, not books"},
		{"total-counts-page", Queries, "the book list's total is the size of the page"},
		{"default-limit-wrong", Queries, "the book list's default limit is 10, not 20"},
		{"filter-after-paging", Queries, "books are filtered after the page is cut"},
		{"cursor-repeats-last", Queries, "a page of reviews begins with the last of the page before"},

		{"crash-malformed-json", Crashes, "an order that is not well-formed JSON gives 500"},
		{"crash-unknown-author", Crashes, "fetching an author who does not exist gives 500"},
		{"crash-malformed-id", Crashes, "fetching a book by a malformed ID gives 500"},
		{"crash-repeated-isbn", Crashes, "a repeated ISBN gives 500, not 409"},
		{"crash-offset-past-end", Crashes, "an offset beyond the last author gives 500"},
		{"crash-emoji-in-comment", Crashes, "a four-byte character in a review gives 500"},
		{"crash-quote-in-search", Crashes, "an apostrophe in the search gives 500"},
		{"crash-empty-patch", Crashes, "a PATCH with no fields gives 500"},
		{"crash-null-dimensions", Crashes, "null for dimensions gives 500"},
		{"crash-unknown-payment-method", Crashes, "an unknown payment method gives 500"},
		{"crash-id-above-int32", Crashes, "an authorId filter that needs more than 32 bits gives 500"},
		{"crash-delete-reviewed-book", Crashes, "deleting a book that has reviews gives 500"},
	}
}
