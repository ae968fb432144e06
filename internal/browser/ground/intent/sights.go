package intent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

const messageWords = `message|error|warning|text|notice|notification|alert|confirmation|banner|toast|hint|note|greeting|label|words?|prompt|status`

var (
	where     = rule(`(?:in|on|within|inside|among|to|from|under|below|beneath|above|next to|beside|near|at the top of|at the bottom of|for) (.+)`)
	nearby    = rule(`(?:under|below|beneath|above|next to|beside|near|at the \w+ of) .+ (?:field|box|button|form|page|input)|at the (?:top|bottom)`)
	placed    = rule(`(.*?Q(?: (?:` + messageWords + `|heading|title|button|link))?|\d+ [\w-]+) ((?:in|on|within|inside|among|under|below|beneath|above|next to|beside|near|at|for) .+)`)
	heading   = rule(`DET?(?:(?:page|main|page's) )?(?:heading|headline|header)(?: of| reading| saying)? (Q)|DET?(Q) (?:heading|headline|header)|DET?(Q) as DET(?:\w+ )?heading`)
	title     = rule(`DET?(?:(?:page|browser|tab|document|page's) )?title (Q)`)
	message   = rule(`DET?(?:[\w-]+ ){0,2}?(?:(?:` + messageWords + `),?:? )(?:(?:that )?(?:saying|reading|says|reads|stating|containing|with the text|of):? )?(Q)|DET?(Q)(?: [\w-]+)?(?: (?:` + messageWords + `))|(?:only |both )?(Q)`)
	labelled  = rule(`DET?([\pL -]+?)(?: of| as|:)? (Q|` + number + `)`)
	counted   = rule(`(?:exactly |only |all )?(\d+|no|one|two|three|four|five|six|seven|eight|nine|ten) ([\pL-]+(?: [\pL-]+)?)`)
	complaint = rule(`DET?(?:validation |inline )?(?:error|error message)s?`)
	control   = rule(`button|link|tab|.*field|check ?box|.*box|drop-?down.*|form|dialog|modal|menu.*|icon`)
	unquoted  = rule(`DET?(?:\w+ )?(?:message|error|text|warning):? (?-i:(\p{Lu}.+))`)
	// unnamed describes things, where a button may have the same words: "a new task".
	unnamed  = rule(`(?:at (?:least|most)|(?:more|fewer|less) than|DET(?-i:new)) .+`)
	numerals = []string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
)

// sight reads what is to be seen, and where. The place starts with its preposition, or is empty.
func (r *reader) sight(thing, place string) Clause {
	if m := match(placed, thing); m != nil && place == "" {
		thing, place = m[1], m[2]
	}
	if after, found := strings.CutPrefix(thing, "no "); found && !counted.MatchString(thing) || found && complaint.MatchString(after) {
		return opposite(r.sight(after, place))
	}
	readings := r.thing(thing)
	if place == "" || nearby.MatchString(place) {
		return readings
	}
	m := match(where, place)
	if m == nil {
		return nil
	}
	if wholePage.MatchString(m[1]) {
		return readings
	}
	var inPlace Clause
	for _, in := range readings {
		switch at := r.named(in.Kind, m[1]); {
		case anyMark.MatchString(m[1]) && at.Role == "":
			in.Within = r.row(m[1])
		case in.Kind == See || in.Kind == Heading:
			in.Name, in.Role = at.Name, at.Role
		case in.Kind == Count:
			in.Role = at.Name
		case at.Role == "page":
			inPlace = append(inPlace, in)
			in.With = []Intent{r.named(Be, m[1])}
		}
		inPlace = append(inPlace, in)
	}
	return inPlace
}

func (r *reader) thing(text string) Clause {
	for _, form := range []struct {
		rule *lazy.Pattern
		kind Kind
	}{{heading, Heading}, {title, Title}, {message, See}, {unquoted, See}} {
		if m := match(form.rule, text); m != nil {
			in := Intent{Kind: form.kind, Value: Value{Text: r.plain(strings.Join(m[1:], ""))}}
			if in.Kind == Title {
				return Clause{in, {Kind: Heading, Value: in.Value}}
			}
			return Clause{in}
		}
	}
	named := r.named(Present, text)
	switch m := match(counted, text); {
	case complaint.MatchString(text):
		return Clause{{Kind: Accepted, Not: true}}
	case named.Role == "page" || named.Role == "screen" || named.Role == "view":
		named.Kind = OnPage
		return Clause{named}
	case control.MatchString(named.Role):
		return r.targets(Present, text)
	case m != nil:
		count := m[1]
		if at := slices.Index(numerals, strings.ToLower(count)); at >= 0 {
			count = strconv.Itoa(at)
		}
		return Clause{{Kind: Count, Name: m[2], Value: Value{Text: count}}}
	}
	if m := match(labelled, text); m != nil {
		readings := r.shows(m[1], m[2])
		if isMark(m[2]) {
			readings = append(readings, Intent{Kind: See, Value: r.value(m[2])})
		}
		return readings
	}
	if m := match(nounQuote, match(determined, text)[1]); m != nil {
		return Clause{{Kind: See, Value: r.value(m[1] + m[2])}}
	}
	if anyMark.MatchString(text) || unnamed.MatchString(text) {
		return nil
	}
	if figure.MatchString(text) || text != strings.ToLower(text) && named.Name == text {
		return Clause{{Kind: See, Value: Value{Text: text}}}
	}
	return Clause{named, r.named(OnPage, text)}
}

var (
	address     = rule(`DET?(?:page |current |browser's )?(?:url|address bar|path)`)
	aHeading    = rule(`DET?(?:page |main |page's )?(?:heading|headline)`)
	aTitle      = rule(`DET?(?:page |browser |tab |document |page's )?title(?: of the page)?`)
	aMessage    = rule(`DET?(?:\w+ )?(?:message|error|warning|notice|notification|alert|confirmation|banner|toast)`)
	theValue    = rule(`(?:DET(?:value|text|number|amount|count)(?: of)? )?(.+)`)
	numberOf    = rule(`DET?number of (.+?)(?: shown| listed| displayed)?`)
	measurement = rule(number + ` \pL+`)
)

// shows reads "the SUBJECT shows VALUE", where the value is given and not described.
func (r *reader) shows(subject, text string) Clause {
	text = match(theValue, strings.TrimSpace(text)+" ")[1]
	text = strings.TrimSpace(text)
	value := r.value(text)
	isName := text != "" && text[:1] != strings.ToLower(text[:1]) && !anyMark.MatchString(text)
	if value.Kind != Literal && !isName && !measurement.MatchString(text) {
		return nil
	}
	value = Value{Text: r.plain(text)}
	switch {
	case address.MatchString(subject):
		return Clause{{Kind: Address, Value: value}}
	case aHeading.MatchString(subject):
		return Clause{{Kind: Heading, Value: value}}
	case aTitle.MatchString(subject):
		return Clause{{Kind: Title, Value: value}, {Kind: Heading, Value: value}}
	case aMessage.MatchString(subject):
		return Clause{{Kind: See, Value: value}}
	}
	readings := slices.DeleteFunc(r.inState(subject, Intent{Kind: Shows, Value: value}), func(in Intent) bool { return in.Role == "page" })
	if m := match(numberOf, subject); m != nil {
		readings = append(readings, Intent{Kind: Count, Name: m[1], Value: value})
	}
	return readings
}
