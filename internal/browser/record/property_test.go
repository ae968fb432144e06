package record_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

// widget is an element of a random page. Its key is in data-key, which the matcher does not read.
type widget struct {
	key, kind, id, testID, class, field string
	// wordings has its name, another for the same thing, and that of a look-alike.
	wordings [3]string
	wording  int
	wrapped  bool
	asInput  bool
}

// group is a form, a card, a row or a summary.
type group struct {
	kind, title string
	widgets     []widget
}

var wordings = map[string][][3]string{
	"button": {
		{"Add to cart", "Add to basket", "Add to wishlist"}, {"Remove", "Delete", "Archive"}, {"Edit", "Change", "Edit later"},
		{"Send message", "Send", "Discard message"}, {"Book a table", "Reserve a table", "Book a taxi"}, {"Download", "Export", "Upload"},
		{"Renew loan", "Extend loan", "Return loan"}, {"Start timer", "Start the timer", "Stop timer"},
	},
	"field": {
		{"Email", "E-mail address", "Phone"}, {"Surname", "Last name", "First name"}, {"Postcode", "ZIP code", "Door code"},
		{"Nickname", "Your nickname", "Old nickname"}, {"Town", "City", "Country"}, {"Notes", "Comments", "Gift notes"},
	},
	"value": {
		{"Total", "Order total", "Total savings"}, {"Shipping", "Delivery", "Shipping weight"}, {"Tax", "VAT", "Discount"},
		{"Balance", "Your balance", "Old balance"}, {"Rooms booked", "Booked rooms", "Rooms free"},
	},
}

func randomPage(random *rand.Rand) []group {
	var groups []group
	pick := func(kind string, n int) (widgets []widget) {
		for _, i := range random.Perm(len(wordings[kind]))[:n] {
			widgets = append(widgets, widget{kind: kind, wordings: wordings[kind][i]})
		}
		return widgets
	}
	for _, title := range []string{"Contact", "Payment"}[:1+random.IntN(2)] {
		groups = append(groups, group{"form", title, append(pick("field", 1+random.IntN(3)), pick("button", 1+random.IntN(2))...)})
	}
	kind, repeated := []string{"card", "row"}[random.IntN(2)], append(pick("value", 1), pick("button", 1+random.IntN(2))...)
	for _, title := range []string{"Oak chair", "Pine desk", "Wool rug"}[:1+random.IntN(3)] {
		groups = append(groups, group{kind, title, slices.Clone(repeated)})
	}
	groups = append(groups, group{"summary", "Summary", pick("value", 2+random.IntN(2))})
	for g := range groups {
		for i := range groups[g].widgets {
			w := &groups[g].widgets[i]
			w.key, w.class = fmt.Sprintf("%d.%d", g, i), w.kind
			w.field = strings.ToLower(strings.ReplaceAll(w.wordings[0], " ", "-"))
			if slug := strings.ToLower(groups[g].title[:3]) + "-" + w.field; random.IntN(2) == 0 {
				w.id = slug
			} else {
				w.testID = slug
			}
		}
	}
	return groups
}

func (w widget) html() string {
	name, hooks := w.wordings[w.wording], fmt.Sprintf(`data-key=%q class=%q`, w.key, w.class)
	if w.id != "" {
		hooks += fmt.Sprintf(" id=%q", w.id)
	}
	if w.testID != "" {
		hooks += fmt.Sprintf(" data-testid=%q", w.testID)
	}
	html := fmt.Sprintf("<button %s>%s</button>", hooks, name)
	switch {
	case w.kind == "field":
		html = fmt.Sprintf("<label>%s <input %s name=%q></label>", name, hooks, w.field)
	case w.kind == "value":
		html = fmt.Sprintf("<p><span>%s</span> <span %s>$20</span></p>", name, hooks)
	case w.asInput:
		html = fmt.Sprintf(`<input type="submit" %s value=%q>`, hooks, name)
	}
	if w.wrapped {
		return `<div class="wrap">` + html + "</div>"
	}
	return html
}

func render(groups []group) string {
	shapes := map[string]string{
		"form": `<form action="/%[1]s"><h2>%[1]s</h2>%[2]s</form>`, "card": `<div class="card"><h3>%s</h3>%s</div>`,
		"row": `<li><b>%s</b>%s</li>`, "summary": `<section><h2>%s</h2>%s</section>`,
	}
	html := "<title>Shop</title><h1>Shop</h1>"
	for _, g := range groups {
		var inner strings.Builder
		for _, w := range g.widgets {
			inner.WriteString(w.html())
		}
		html += fmt.Sprintf(shapes[g.kind], g.title, inner.String())
	}
	return html
}

func (w widget) call() *trace.Call {
	selector := "#" + w.id
	if w.id == "" {
		selector = testID(w.testID)
	}
	if w.kind == "value" {
		return hasText(selector, "$20")
	}
	return click(selector)
}

func nonsense(random *rand.Rand) string {
	word := []byte("zq....")
	for i := 2; i < len(word); i++ {
		word[i] = byte('a' + random.IntN(26))
	}
	return string(word)
}

// disturb makes harmless changes all over a page. Every id and test ID becomes nonsense.
func disturb(random *rand.Rand, groups []group) {
	sometimes := func() bool { return random.IntN(3) == 0 }
	for _, g := range groups {
		for i := range g.widgets {
			w := &g.widgets[i]
			w.id, w.testID, w.wrapped, w.asInput = "", nonsense(random), sometimes(), sometimes()
			if sometimes() {
				w.class, w.field = nonsense(random), nonsense(random)
			}
			if sometimes() && w.wording == 0 {
				w.wording = 1
			}
		}
		if sometimes() {
			random.Shuffle(len(g.widgets), func(i, j int) { g.widgets[i], g.widgets[j] = g.widgets[j], g.widgets[i] })
		}
	}
	if sometimes() {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	}
}

const rounds = 200

// trial records a random element of a random page, lets harm change its group, and disturbs the page.
func trial(t *testing.T, seed uint64, harm func(random *rand.Rand, g *group, i int)) (key string, match record.Match, story string, err error) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	groups := randomPage(random)
	g := &groups[random.IntN(len(groups))]
	i := random.IntN(len(g.widgets))
	target, before := g.widgets[i], render(groups)
	entry := observe(t, parse(t, "shop", before), target.call())
	harm(random, g, i)
	disturb(random, groups)
	match, err = record.Relocate(entry, parse(t, "shop", render(groups)))
	return target.key, match, fmt.Sprintf("seed %d, element %s\n%s\n%s", seed, target.key, before, render(groups)), err
}

func TestRandomHarmlessChangesNeverGiveAnotherElement(t *testing.T) {
	followed := 0
	for seed := range uint64(rounds) {
		key, match, story, err := trial(t, seed, func(*rand.Rand, *group, int) {})
		if err != nil {
			t.Logf("seed %d: %v", seed, err)
			continue
		}
		require.Equal(t, key, match.Node.Attr("data-key"), story)
		followed++
	}
	t.Logf("followed %d of %d", followed, rounds)
	assert.GreaterOrEqual(t, followed, rounds*95/100)
}

func TestAnElementThatIsGoneIsNeverReplaced(t *testing.T) {
	for name, harm := range map[string]func(*rand.Rand, *group, int){
		"removed":    func(_ *rand.Rand, g *group, i int) { g.widgets = slices.Delete(g.widgets, i, i+1) },
		"look-alike": func(_ *rand.Rand, g *group, i int) { g.widgets[i].wording, g.widgets[i].field = 2, "other" },
		"its group is another": func(_ *rand.Rand, g *group, _ int) {
			if g.title = "Glass lamp"; g.kind == "summary" {
				g.widgets = nil
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(rounds) {
				_, match, story, err := trial(t, seed, harm)
				require.Error(t, err, "%s\n%s", match.Locator, story)
			}
		})
	}
}
