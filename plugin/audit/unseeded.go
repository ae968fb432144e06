package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
)

var (
	// randomCall draws from the shared generator of Python or NumPy.
	randomCall = lazy.Regexp(`^(numpy\.)?random\.(random|randint|randrange|choices?|sample|shuffle|uniform|gauss|getrandbits|randbytes|randn?)$`)
	// clockCall gives a time that differs at each call, unlike a date.
	clockCall = lazy.Regexp(`^(Date\.now\(\)|newDate\(\)\.(getTime|valueOf)\(\)|time\.time(_ns)?\(\)|(datetime\.)+(utc)?now\([^()]*\)\.(timestamp\(\)|strftime\(.*%[Sfs].*\)))`)
	// notData marks a statement about the run itself: its files, its log or its timing.
	notData = lazy.Regexp(`(?i)screenshot|\.(png|jpe?g|webm|zip|har|log|html|json|txt|csv|xlsx)\b|path|\bfile_?name|folder|dir\b|console\.|\blog\b|logg(er|ing)|\.write\(|print\(|report|trac(e|ing)|` +
		`attach|elapsed|duration|deadline|timeout|delay|jitter|backoff|sleep|cache|\b(run|session|request|correlation)_?id`)
	inputMethods = setOf("fill type presssequentially inserttext")
)

func (v *policyReview) judgeData(scripts []*script) {
	// One seed anywhere, as in a fixture, serves all files of its language.
	seeded := map[string]bool{}
	for _, p := range scripts {
		for i, t := range p.tokens {
			if t.Is("seed", "seed_instance", "seedrandom") && p.is(i+1, "(") && !p.is(i+2, ")") {
				seeded[string(p.language)+generatorOf(p.qualifiedCall(i))] = true
			}
		}
	}
	for _, p := range scripts {
		// One finding speaks for a function, and for a file's faker.
		said := map[string]bool{}
		for i, t := range p.tokens {
			if t.Kind != lexer.Name || p.isMember(i) || p.inImport[i] {
				continue
			}
			what, generator, hint := p.unseededAt(i)
			key := generator
			if f := p.functionAt(t.Offset); f != nil && generator != "faker" {
				key += p.position(f.start).String()
			}
			if what != "" && !said[key] && !seeded[string(p.language)+generator] {
				said[key] = true
				v.flag(breach{place{p, i}, unseededData, what + " gives other data in each run, so a failure cannot be repeated", hint})
			}
		}
	}
}

func generatorOf(seedCall string) string {
	if strings.Contains(seedCall, "random") && !strings.Contains(seedCall, "fake") {
		return "random"
	}
	return "faker"
}

// qualifiedCall gives the names of the chain that a token is in, with an import's full name.
func (p *script) qualifiedCall(i int) string {
	names, _ := p.chain(p.chainStart(i))
	if from, isImported := p.imports[names[0]]; isImported && p.isPython() {
		names[0] = from.qualified()
	}
	return strings.Join(names, ".")
}

// unseededAt judges the call that starts at a name. It is empty for any that gives no random data.
func (p *script) unseededAt(i int) (what, generator, hint string) {
	names, open := p.chain(i)
	if !p.is(open, "(") {
		return "", "", ""
	}
	name, from := p.qualifiedCall(i), p.imports[names[0]]
	hasNoSeed := p.is(open+1, ")")
	switch {
	case name == "faker.Faker", !p.isPython() && strings.Contains(from.module, "faker") && !strings.HasPrefix(from.module, ".") && len(names) > 2:
		return "faker with no seed", "faker", "seed it once, and print the seed"
	case name == "Math.random", p.isPython() && from.module != "" && randomCall.MatchString(name):
		what, generator = name, "random"
	case hasNoSeed && (name == "random.Random" || name == "numpy.random.default_rng" || name == "Chance" && from.module == "chance"):
		what, generator = name+" with no seed", "own"
	default:
		if end := p.clockEnd(i, name, open); end > 0 && p.becomesData(span{i, end}, true) {
			return "the clock", "clock", "use a fixed value, or derive one from the test's name"
		}
	}
	if what == "" || p.isAboutRun(i) {
		return "", "", ""
	}
	return what, generator, "use a fixed value, or a generator with a seed"
}

// clockEnd gives the token after a reading of the clock, or 0.
func (p *script) clockEnd(first int, name string, open int) int {
	if !strings.Contains(name, "Date") && !strings.Contains(name, "time") {
		return 0
	}
	if p.is(first-1, "new") {
		name = "new" + name
	}
	for _, end := range []int{p.next(open), p.next(p.next(open) + 2)} {
		if text := name + p.text(span{open, end}); clockCall.FindString(text) == text {
			return end
		}
	}
	return 0
}

// becomesData tells whether a value goes into a text or a field, itself or through its variable. A difference of times does not.
func (p *script) becomesData(value span, followVariable bool) bool {
	if p.is(value.from-1, "new") {
		value.from--
	}
	value = p.widened(value)
	open := p.parent[value.from]
	before := open - 1
	for p.is(before, ")") {
		before = p.partner[before] - 1
	}
	switch {
	case p.is(value.from-1, "-", "<", ">", "<=", ">="), p.is(value.to, "-", "<", ">", "<=", ">="), p.isAboutRun(value.from):
		return false
	case p.is(open, "(") && (p.at(before).Kind == lexer.Template || inputMethods[plain(p.at(open-1).Value)]),
		p.is(value.from-1, "+") && isText(p.at(value.from-2)), p.is(value.to, "+") && isText(p.at(value.to+1)):
		return true
	case p.is(value.from-1, "return", "=>"):
		f := p.functionAt(p.at(value.from).Offset)
		return f != nil && uniqueName.MatchString(f.name)
	case !followVariable || !p.is(value.from-1, "=") || !p.isName(value.from-2):
		return false
	}
	variable, end := p.at(value.from-2).Value, len(p.tokens)
	if around := p.scopesAt(value.from); len(around) > 0 {
		end = around[0].close
	}
	for at := value.to; at < end; at++ {
		if p.is(at, variable) && !p.isMember(at) && p.becomesData(span{at, at + 1}, false) {
			return true
		}
	}
	return false
}

// widened takes in the conversions, the scaling and the rounding around a value, which keep it what it is.
func (p *script) widened(value span) span {
	for {
		open := value.from - 1
		switch isWrapped := p.is(open, "(") && p.partner[open] == value.to; {
		case p.is(value.to, "."), p.is(value.to, "%", "*", "/", "//") && p.at(value.to+1).Kind == lexer.Number:
			value.to += 2
		case p.is(value.to, "(") && p.isMember(value.to-1), p.is(value.to, "[") && p.isPython():
			value.to = p.next(value.to)
		case isWrapped && p.is(open-1, "int", "str", "round", "floor", "String"):
			value = span{p.chainStart(open - 1), value.to + 1}
		case isWrapped && p.is(open-1, "+", "=", "(", ",", ":", "return"):
			value = span{open, value.to + 1}
		default:
			return value
		}
	}
}

var uniqueName = lazy.Regexp(`(?i)unique|random|suffix`)

// isAboutRun judges a token's line, with the start of the call that it is in and the name of its function.
func (p *script) isAboutRun(i int) bool {
	first, end := i, i
	for first > 0 && p.at(first-1).Line >= p.at(i).Line && !p.startsLine(first) {
		first--
	}
	for end < len(p.tokens) && p.at(end).Line <= p.at(i).Line {
		end++
	}
	text := p.text(span{first, end})
	if open := p.parent[first]; p.is(open, "(") && !slices.ContainsFunc(p.scopes, func(s *scope) bool { return s.params == open }) {
		text += " " + p.text(span{p.chainStart(open - 1), open + 1})
	}
	if f := p.functionAt(p.at(i).Offset); f != nil && f.role == helper {
		text += " " + f.fullName()
	}
	return notData.MatchString(text)
}
