package bookshop_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
)

// A witness shows a fault: its last call gets the status right from the
// correct service, and wrong from the faulty one. Where the two are equal, the
// headers or the body differ.
type witness struct {
	right, wrong int
	calls        []call
}

func shows(right, wrong int, calls ...call) witness { return witness{right, wrong, calls} }

func witnesses() map[string]witness {
	const other = "Bearer " + bookshop.OtherToken
	repeat := strings.Repeat
	return map[string]witness{
		"title-one-too-long":       shows(400, 201, newBook(`"title":"`+repeat("a", 121)+`"`)),
		"empty-name-accepted":      shows(400, 201, newAuthor("")),
		"zero-pages-accepted":      shows(400, 201, newBook(`"pages":0`)),
		"zero-price-accepted":      shows(400, 201, newBook(`"price":0`)),
		"one-tag-too-many":         shows(400, 201, newBook(`"tags":["aa","bb","cc","dd","ee","ff"]`)),
		"rating-one-too-high":      shows(400, 201, newReview(`"rating":6`)),
		"quantity-unbounded":       shows(400, 201, newOrder(`"items":[{"bookId":1,"quantity":21}]`)),
		"empty-order-accepted":     shows(400, 201, newOrder(`"items":[]`)),
		"gift-message-unbounded":   shows(400, 201, newOrder(`"giftMessage":"`+repeat("a", 201)+`"`)),
		"patch-pages-unbounded":    shows(400, 200, patch(`"pages":5001`)),
		"limit-uncapped":           shows(400, 200, get("/books?limit=101")),
		"negative-offset-accepted": shows(400, 200, get("/books?offset=-1")),

		"title-counts-bytes":      shows(201, 400, newBook(`"title":"`+repeat("é", 120)+`"`)),
		"longest-name-refused":    shows(201, 400, newAuthor(repeat("a", 80))),
		"most-pages-refused":      shows(201, 400, newBook(`"pages":5000`)),
		"price-under-one-refused": shows(201, 400, newBook(`"price":0.01`)),
		"most-tags-refused":       shows(201, 400, newBook(`"tags":["aa","bb","cc","dd","ee"]`)),
		"empty-tags-refused":      shows(201, 400, newBook(`"tags":[]`)),
		"lowest-rating-refused":   shows(201, 400, newReview(`"rating":1`)),
		"largest-limit-refused":   shows(200, 400, get("/authors?limit=100")),
		"least-height-refused":    shows(201, 400, newBook(`"dimensions":{"widthMm":50,"heightMm":50}`)),
		"most-items-refused":      shows(201, 400, newOrder(`"items":[`+repeat(oneItem+",", 9)+oneItem+`]`)),
		"last-genre-refused":      shows(201, 400, newBook(`"genre":"poetry"`)),
		"null-subtitle-refused":   shows(201, 400, newBook(`"subtitle":null`)),

		"isbn-unanchored":               shows(400, 201, newBook(`"isbn":"9780306406157x"`)),
		"format-unchecked":              shows(400, 201, newBook(`"format":"scroll"`)),
		"repeated-tag-accepted":         shows(400, 201, newBook(`"tags":["aa","bb","aa"]`)),
		"fraction-of-cent-accepted":     shows(400, 201, newBook(`"price":9.995`)),
		"nested-unknown-field-accepted": shows(400, 201, newBook(`"dimensions":{"widthMm":90,"heightMm":90,"depthMm":9}`)),
		"email-not-required":            shows(400, 201, post("/orders", "{"+noEmail+"}")),
		"string-taken-as-integer":       shows(400, 201, newBook(`"pages":"12"`)),
		"null-boolean-accepted":         shows(400, 201, newBook(`"inPrint":null`)),
		"fraction-truncated":            shows(400, 201, newReview(`"rating":3.5`)),
		"impossible-date-accepted":      shows(400, 201, newOrder(`"deliverOn":"2030-02-30"`)),
		"invoice-company-not-required":  shows(400, 201, newOrder(`"payment":{"method":"invoice"}`)),
		"content-type-ignored":          shows(415, 201, newAuthor("Ada").typed("text/plain")),

		"create-gives-200":        shows(201, 200, newReview("")),
		"location-missing":        shows(201, 201, newBook("")),
		"location-wrong":          shows(200, 404, newReview(""), get("@")),
		"card-number-returned":    shows(201, 201, newOrder("")),
		"internal-field-returned": shows(201, 201, newOrder("")),
		"timestamp-without-zone":  shows(201, 201, newAuthor("Ada")),
		"empty-list-is-null":      shows(200, 200, get("/books/2/reviews")),
		"number-sent-as-string":   shows(200, 200, newOrder(""), get("@")),
		"not-found-wrong-shape":   shows(404, 404, get("/books/999")),
		"json-sent-as-text":       shows(200, 200, newOrder(""), get("@")),
		"list-omits-isbn":         shows(200, 200, get("/books")),
		"status-outside-enum":     shows(200, 200, newOrder(""), post("@/cancel", "")),

		"author-list-public":     shows(401, 200, get("/authors").as("")),
		"book-delete-public":     shows(401, 204, del("/books/1").as("")),
		"patch-takes-any-token":  shows(401, 200, patch(`"pages":9`).as("Bearer wrong")),
		"token-prefix-match":     shows(401, 200, get("/books").as("Bearer "+bookshop.Token+"x")),
		"empty-token-accepted":   shows(401, 200, get("/books").as("Bearer")),
		"auth-scheme-ignored":    shows(401, 200, get("/books").as("Basic "+bookshop.Token)),
		"validation-before-auth": shows(401, 400, newAuthor("").as("")),
		"challenge-missing":      shows(401, 401, get("/books").as("")),
		"others-order-read":      shows(404, 200, newOrder(""), get("@").as(other)),
		"others-order-cancelled": shows(404, 200, newOrder(""), post("@/cancel", "").as(other)),
		"others-orders-listed":   shows(200, 200, newOrder(""), get("/orders").as(other)),
		"others-review-deleted":  shows(403, 204, newReview(""), del("@").as(other)),

		"author-delete-not-saved":   shows(404, 200, newAuthor("Ada"), del("@"), get("@")),
		"author-with-books-deleted": shows(409, 204, del("/authors/1")),
		"deleted-book-still-listed": shows(200, 200, del("/books/1"), get("/books")),
		"unknown-author-accepted":   shows(422, 201, newBook(`"authorId":999`)),
		"default-not-applied":       shows(201, 201, newBook("")),
		"patch-clears-tags":         shows(200, 200, patch(`"pages":9`)),
		"patch-not-saved":           shows(200, 200, patch(`"pages":9`), get("/books/1")),
		"put-merges":                shows(200, 200, putBook("")),
		"put-resets-created-at":     shows(200, 200, putBook("")),
		"update-repeats-isbn":       shows(409, 200, newBook(""), putBook("")),
		"review-under-any-book":     shows(404, 200, get("/books/2/reviews/1")),
		"cancel-repeats":            shows(409, 200, newOrder(""), post("@/cancel", ""), post("@/cancel", "")),

		"genre-filter-ignored":    shows(200, 200, get("/books?genre=poetry")),
		"false-filter-ignored":    shows(200, 200, get("/books?inPrint=false")),
		"min-price-exclusive":     shows(200, 200, get("/books?minPrice=42")),
		"max-price-lost-with-min": shows(200, 200, get("/books?minPrice=10&maxPrice=20")),
		"search-case-sensitive":   shows(200, 200, get("/books?q=winter")),
		"descending-sort-ignored": shows(200, 200, get("/books?sort=-title")),
		"price-sorted-as-text":    shows(200, 200, get("/books?sort=price")),
		"offset-counts-pages":     shows(200, 200, get("/books?limit=2&offset=2")),
		"total-counts-page":       shows(200, 200, get("/books?limit=2")),
		"default-limit-wrong":     shows(200, 200, get("/books")),
		"filter-after-paging":     shows(200, 200, get("/books?genre=poetry&limit=2")),
		"cursor-repeats-last":     shows(200, 200, get("/books/1/reviews?cursor="+afterFirstReview)),

		"crash-malformed-json":         shows(400, 500, post("/orders", `{"items":`)),
		"crash-unknown-author":         shows(404, 500, get("/authors/999")),
		"crash-malformed-id":           shows(400, 500, get("/books/abc")),
		"crash-repeated-isbn":          shows(409, 500, newBook(""), newBook("")),
		"crash-offset-past-end":        shows(200, 500, get("/authors?offset=999")),
		"crash-emoji-in-comment":       shows(201, 500, newReview(`"comment":"📚"`)),
		"crash-quote-in-search":        shows(200, 500, get("/books?q=winter's")),
		"crash-empty-patch":            shows(200, 500, patch("")),
		"crash-null-dimensions":        shows(400, 500, newBook(`"dimensions":null`)),
		"crash-unknown-payment-method": shows(400, 500, newOrder(`"payment":{"method":"cash"}`)),
		"crash-id-above-int32":         shows(200, 500, get("/books?authorId=2147483648")),
		"crash-delete-reviewed-book":   shows(204, 500, del("/books/1")),
	}
}

func TestEveryFaultHasAWitness(t *testing.T) {
	all := witnesses()
	var names []string
	for _, f := range bookshop.Faults() {
		names = append(names, f.Name)
	}
	require.ElementsMatch(t, names, slices.Collect(maps.Keys(all)))

	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			w := all[name]
			right, wrong := play(t, w.calls), play(t, w.calls, name)
			require.Equal(t, right, play(t, w.calls), "the witness must be repeatable")
			assert.Equal(t, w.right, right.status, right.body)
			assert.Equal(t, w.wrong, wrong.status, wrong.body)
			assert.NotEqual(t, right, wrong)
		})
	}
}
