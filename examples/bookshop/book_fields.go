package bookshop

import (
	"math"
	"regexp"
	"slices"
)

type book struct {
	ID         int64      `json:"id"`
	Title      string     `json:"title"`
	Subtitle   *string    `json:"subtitle"`
	AuthorID   int64      `json:"authorId"`
	ISBN       string     `json:"isbn,omitempty"`
	Genre      string     `json:"genre"`
	Format     string     `json:"format"`
	Price      float64    `json:"price"`
	Pages      *int64     `json:"pages,omitempty"`
	InPrint    bool       `json:"inPrint"`
	Tags       []string   `json:"tags"`
	Dimensions dimensions `json:"dimensions,omitzero"`
	CreatedAt  string     `json:"createdAt"`
}

type dimensions struct {
	Width  int64 `json:"widthMm"`
	Height int64 `json:"heightMm"`
}

var (
	genres         = []string{"fiction", "science", "history", "children", "poetry"}
	isbnPattern    = regexp.MustCompile(`^97[89][0-9]{10}$`)
	isbnUnanchored = regexp.MustCompile(`97[89][0-9]{10}`)
	tagPattern     = regexp.MustCompile(`^[a-z0-9-]+$`)
)

// blankBook holds the defaults.
func (s *shop) blankBook() book {
	return book{Format: "paperback", InPrint: !s.has("default-not-applied"), Tags: []string{}}
}

// readBook returns b with the fields of o written over it.
func (s *shop) readBook(o *object, b book) book {
	s.crashIf("crash-null-dimensions", isNull(o.fields["dimensions"]))
	if isNull(o.fields["inPrint"]) && s.has("null-boolean-accepted") {
		o.ignore("inPrint")
	}
	subtitle := text(1, 200)
	required(o, "title", &b.Title, s.titleRule())
	optional(o, "subtitle", &b.Subtitle, pick(s, nullable(subtitle), "null-subtitle-refused", pointer(subtitle)))
	required(o, "authorId", &b.AuthorID, reference)
	required(o, "isbn", &b.ISBN, matching(anyText, pick(s, isbnPattern, "isbn-unanchored", isbnUnanchored)))
	required(o, "genre", &b.Genre, enum(pick(s, genres, "last-genre-refused", genres[:len(genres)-1])...))
	optional(o, "format", &b.Format, pick(s, enum("paperback", "hardcover", "ebook"), "format-unchecked", anyText))
	required(o, "price", &b.Price, s.priceRule())
	optional(o, "pages", &b.Pages, pointer(s.pagesRule(o.partial)))
	optional(o, "inPrint", &b.InPrint, boolean)
	optional(o, "tags", &b.Tags, s.tagsRule())
	optional(o, "dimensions", &b.Dimensions, record(s.readDimensions))
	return b
}

func (s *shop) titleRule() rule[string] {
	r := text(1, pick(s, 120, "title-one-too-long", 121))
	if s.has("title-counts-bytes") {
		return r.that("be shorter", func(v string) bool { return len(v) <= 120 })
	}
	return r
}

func cents(price float64) int64 { return int64(math.Round(price * 100)) }

func (s *shop) priceRule() rule[float64] {
	r := anyNumber.that("be above 0 and at most 1000", func(v float64) bool {
		if v == 0 {
			return s.has("zero-price-accepted")
		}
		return v >= pick[float64](s, 0, "price-under-one-refused", 1) && v <= 1000
	})
	return pick(s, r.that("be a multiple of 0.01", func(v float64) bool { return float64(cents(v))/100 == v }),
		"fraction-of-cent-accepted", r)
}

func (s *shop) pagesRule(patch bool) rule[int64] {
	most := pick[int64](s, 5000, "most-pages-refused", 4999)
	if patch && s.has("patch-pages-unbounded") {
		most = unbounded
	}
	r := integer(pick[int64](s, 1, "zero-pages-accepted", 0), most)
	return pick(s, r, "string-taken-as-integer", rewritten(r, unquote))
}

func (s *shop) tagsRule() rule[[]string] {
	most := pick(s, 5, "one-tag-too-many", 6)
	r := list(matching(text(2, 20), tagPattern), pick(s, 0, "empty-tags-refused", 1), pick(s, most, "most-tags-refused", 4))
	return pick(s, r.that("not repeat an item", distinct), "repeated-tag-accepted", r)
}

func distinct(tags []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(tags)))) == len(tags)
}

func (s *shop) readDimensions(o *object) (d dimensions) {
	required(o, "widthMm", &d.Width, integer(50, 500))
	required(o, "heightMm", &d.Height, integer(pick[int64](s, 50, "least-height-refused", 51), 500))
	if s.has("nested-unknown-field-accepted") {
		clear(o.fields)
	}
	return d
}
