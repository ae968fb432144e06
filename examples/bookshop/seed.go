package bookshop

import "fmt"

// seed adds rows that belong to neither caller: 4 authors, 24 books, which is
// more than one page, 3 reviews of the first book and 1 order.
func (s *shop) seed() {
	const (
		someoneElse = "cleo"
		opened      = "2024-03-01T09:00:00Z"
	)
	for _, a := range []author{
		{Name: "Marta Lindqvist", Country: "SE"},
		{Name: "Chidi Okafor", Country: "NG"},
		{Name: "Inés Araújo", Country: "ES"},
		{Name: "Tom Whitlock"},
	} {
		a.ID, a.CreatedAt = s.authors.nextID(), opened
		s.authors.put(a.ID, a)
	}

	prices := []float64{12.5, 8.99, 24, 105, 19.99, 6.75, 42}
	for _, subject := range []string{"Winter", "Salt", "Rivers", "Glass", "Orchards", "Maps"} {
		for _, form := range []string{"A Book of %s", "Notes on %s", "%s and Other Things", "Beyond %s"} {
			i := len(s.books.rows)
			b := book{
				ID:        s.books.nextID(),
				Title:     fmt.Sprintf(form, subject),
				AuthorID:  int64(i%3 + 1),
				ISBN:      fmt.Sprintf("97915550%05d", i),
				Genre:     genres[i%len(genres)],
				Format:    "paperback",
				Price:     prices[i%len(prices)],
				Pages:     new(int64(96 + 16*i)),
				InPrint:   i%6 != 5,
				Tags:      []string{"backlist"},
				CreatedAt: opened,
			}
			s.books.put(b.ID, b)
		}
	}

	for _, rating := range []int64{5, 3, 4} {
		v := review{ID: s.reviews.nextID(), BookID: 1, Reviewer: someoneElse, Rating: rating, CreatedAt: opened}
		s.reviews.put(v.ID, v)
	}

	s.orders = []order{{
		ID:        "5f0c1d7e-3b52-4a8e-9c41-7d2e6b90a113",
		Status:    placed,
		Items:     []lineItem{{BookID: 1, Quantity: 2}},
		Email:     "cleo@example.com",
		Payment:   payment{Method: "card", Holder: "Cleo Marsh"},
		Total:     25,
		CreatedAt: opened,
		owner:     someoneElse,
	}}
}
