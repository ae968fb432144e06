package webshop

import (
	"fmt"
	"strings"
)

type cents int

func (c cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

type product struct {
	ID, Name, Summary string
	Price             cents
}

func catalogue() []product {
	return []product{
		{"mug", "Blue mug", "Stoneware, glazed by hand. Holds 350 ml.", 1200},
		{"green-mug", "Green mug", "Stoneware, glazed by hand. Holds 350 ml.", 1200},
		{"teapot", "Iron teapot", "Keeps four cups warm for an hour.", 4000},
		{"towel", "Linen towel", "Woven from flax, and softer with each wash.", 850},
		{"notebook", "Dotted notebook", "Ninety-six pages that lie flat.", 625},
		{"lamp", "Desk lamp", "Brass, with a warm light.", 5900},
	}
}

func (s *shop) showCatalogue(v visit) {
	search := v.form()
	var found []product
	for _, p := range s.products {
		if strings.Contains(strings.ToLower(p.Name), strings.ToLower(search.text("q"))) {
			found = append(found, p)
		}
	}
	s.render(v, "catalogue.html", view{Products: found, Form: search})
}
