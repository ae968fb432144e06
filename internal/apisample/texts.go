package apisample

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

// textTable reads lines of the form "name name: value | value".
func textTable(lines string) map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		names, values, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for name := range strings.FieldsSeq(names) {
			table[name] = strings.Split(values, " | ")
		}
	}
	return table
}

// codedTexts are by format or by name. A server may well check them, so other text would not do.
// Hosts, addresses and numbers are those reserved for examples.
var codedTexts = textTable(`
	email idnemail emailaddress mail: ada.${unique}@example.com | ben.${unique}@example.com | ${letters(3)}@example.com
	uri url iri urireference urlreference website homepage link href webhook callback avatar: https://example.com/one | https://example.com/two
	uuid guid: ${uuid}
	password passwd passphrase pass pwd passwordconfirmation passwordconfirm passwordrepeat secret: ${password}
	hostname host domain idnhostname: ${unique}.example.com | www.${unique}.example.com
	ipv4 ip ipaddress: 192.0.2.10 | 192.0.2.20
	ipv6: 2001:db8::10 | 2001:db8::20
	byte base64: SGVsbG8= | V29ybGQ=
	binary: Hello, world | Another file
	time: 09:30:00 | 10:30:00 | 09:30 | 10:30
	duration: PT30M | PT1H
	phone mobile telephone phonenumber fax: +12025550143 | +12025550178 | 2025550143
	currency currencycode: EUR | USD | GBP
	country countrycode: DE | FR | GB | DEU | Germany
	language lang languagecode: en | de | fr
	locale: en-US | de-DE | en_US
	timezone tz: Europe/Berlin | Europe/Paris
	color colour: #3366cc | #cc6633 | 3366cc
	zip zipcode postcode postalcode: 10115 | 20095 | SW1A 1AA
	isbn: ${isbn}
	iban: DE89370400440532013000
	cardnumber: 4242424242424242
	version: 1.0.0 | 1.1.0
	filename: report.txt | notes.txt
	mimetype contenttype mediatype: text/plain | text/csv
	username login handle nickname: ada${unique} | ben${unique}
	slug: winter-${unique} | summer-${unique}
	sku code: A${digits(7)} | B${digits(7)}
`)

// proseTexts are by name. Any other text would do as well.
var proseTexts = textTable(`
	title subject headline heading: Winter roads | Summer rain | Autumn light
	subtitle tagline: A travel diary | Notes from the north
	description summary details about overview: A short description | Another description
	bio biography: Writes about travel | Lives by the sea
	comment comments note notes remark message text body content: Looks good so far | Needs a second look
	reason: Ordered by mistake | No longer needed
	firstname givenname: Ada | Ben | Clara
	lastname surname familyname: Moreno | Okafor | Lindgren
	fullname displayname author createdby recipient holder: Ada Moreno | Ben Okafor | Clara Lindgren
	street address line1 addressline1: 12 Mill Lane | 4 Harbour Road
	city town location: Berlin | Lisbon | Oslo
	company organization organisation publisher: Northwind | Southgate
	tag tags label labels keyword keywords topic topics: travel | history | garden
	q query search term: winter | summer
`)

var (
	people         = apishape.Of("user author customer person people owner member employee patient doctor contact guest student teacher attendee vet")
	nameWords      = apishape.Of("name")
	referenceWords = apishape.Of("key token reference number")
)

func lookUp(table map[string][]string, name string) []string {
	words := apishape.Words(name)
	for start := range words {
		key := strings.Join(words[start:], "")
		for _, known := range []string{key, english.Singular(key)} {
			if texts := table[known]; texts != nil {
				return texts
			}
		}
	}
	return nil
}

// IsCoded tells whether a text field's name or format gives its value a meaning
// that the schema may not spell out, as that of a currency.
func IsCoded(name string, f *apischema.Flat) bool {
	return f.Format != "" || lookUp(codedTexts, name) != nil || MomentFormat(name, f) != ""
}

// IsProse tells whether a field takes whatever a person types.
func IsProse(name string, f *apischema.Flat) bool {
	named := lookUp(proseTexts, name) != nil || nameWords.Ends(name) && !strings.Contains(name, " ")
	return named && f.Kind() == "string" && f.Values == nil && len(f.Patterns) == 0 && !IsCoded(name, f)
}

func (s *Sampler) texts(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	if f.Kind() != "string" && f.Kind() != "" || f.Values != nil {
		return nil
	}
	texts := slices.Concat(codedTexts[apishape.Key(f.Format)], lookUp(codedTexts, wish.Name), lookUp(proseTexts, wish.Name))
	noun := strings.Join(apishape.Words(wish.Name), " ")
	switch {
	case len(texts) > 0:
	case f.Default != nil && f.Default.String() != "" && f.Default.Type() == "string" && wish.Variant == 0:
		texts = []string{placeholder.Escape(jsonvalue.From(*f.Default)).Text}
	case len(f.Patterns) > 0 && noun != "name":
		return nil
	case noun == "name" && people.In(s.Noun), strings.HasSuffix(noun, " name") && people.In(english.Singular(strings.TrimSuffix(noun, " name"))):
		texts = proseTexts["fullname"]
	case strings.HasSuffix(noun, " name"): // The name of a label or a setting is often an identifier.
		words := apishape.Words(noun)
		thing := english.Capital(english.Singular(words[len(words)-2]))
		texts = []string{"Sample" + thing, "Second" + thing, "Third" + thing}
	case noun == "name" || noun == "":
		texts = []string{"Sample " + s.Noun, "Second " + s.Noun, "Third " + s.Noun}
	case apishape.IDWords.Ends(wish.Name) || referenceWords.Ends(wish.Name):
		texts = []string{"ref-${unique}", "alt-${unique}"}
	default:
		texts = []string{"Sample " + noun, "Second " + noun, "Third " + noun}
	}
	var values []jsonvalue.Value
	for _, text := range texts {
		if value := jsonvalue.Text(strings.TrimSpace(text)); wish.unique && !placeholder.IsRandom(value) {
			values = append(values, s.varied(f, value)...)
		} else {
			values = append(values, value)
		}
	}
	return values
}

var tails = []struct {
	run      *lazy.Pattern
	alphabet string
}{
	{lazy.Regexp(`\d{1,9}$`), "digits"},
	{lazy.Regexp(`[A-Z]{1,8}$`), "capitals"},
	{lazy.Regexp(`[a-z]{1,8}$`), "letters"},
}

// varied gives the first valid way to make an example differ in each request, if any.
func (s *Sampler) varied(f *apischema.Flat, example jsonvalue.Value) []jsonvalue.Value {
	text := example.Text
	var texts []string
	switch local, domain, isAddress := strings.Cut(text, "@"); {
	case example.Kind != jsonvalue.String:
	case isAddress:
		texts = []string{local + ".${unique}@" + domain}
	case codedTexts[f.Format] != nil && f.Format != "uri" && f.Format != "url":
	case len(text) == len("9780000000000") && strings.HasPrefix(text, "97") && strings.Trim(text, "0123456789") == "":
		texts = []string{"${isbn}"}
	case strings.Contains(text, " ") && len(f.Patterns) == 0:
		texts = []string{text + " ${unique}"}
	case len(f.Patterns) == 0 && !strings.ContainsAny(text, "0123456789"):
		texts = []string{text + "${unique}"}
	}
	for _, tail := range tails {
		if at := tail.run.FindStringIndex(text); at != nil && at[1]-at[0] >= 4 && example.Kind == jsonvalue.String && f.Format == "" {
			texts = append(texts, fmt.Sprintf("%s${%s(%d)}", text[:at[0]], tail.alphabet, at[1]-at[0]))
		}
	}
	if example.Kind == jsonvalue.String && f.Format != "uuid" {
		texts = append(texts, text+"${unique}", text+"${digits(6)}")
	}
	for _, varied := range texts {
		if value := jsonvalue.Text(varied); s.Fits(f, value) {
			return []jsonvalue.Value{value}
		}
	}
	return nil
}

// padded is the last resort, for lengths that no usual text has.
func padded(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	if f.Kind() != "string" {
		return []jsonvalue.Value{{}}
	}
	length := max(f.Length.Min, 12)
	if f.Length.Max != nil {
		length = min(length, *f.Length.Max)
	}
	if length > LongestText {
		return nil
	}
	values := OfLength(f, wish.Name, length)
	for _, example := range wish.Examples { // Better a value that repeats than none.
		values = append(values, placeholder.Escape(example))
	}
	return values
}

// LongestText is the most characters that are put into one value.
const LongestText = 100_001

// Run gives the placeholder for so many characters of an alphabet.
func Run(alphabet string, count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf("${%s(%d)}", alphabet, count)
}

// OfLength lists texts of a length that may meet the field's other rules.
func OfLength(f *apischema.Flat, name string, length int) []jsonvalue.Value {
	var texts []string
	coded := slices.Concat(codedTexts[apishape.Key(f.Format)], lookUp(codedTexts, name))
	for _, text := range coded {
		if utf8.RuneCountInString(placeholder.Rehearse(jsonvalue.Text(text), placeholder.Mixed).Text) == length {
			texts = append(texts, text)
		}
	}
	switch usual := append(coded, "")[0]; {
	case strings.Contains(usual, "@"):
		texts = append(texts, addressOfLength(length)...)
	case strings.HasPrefix(usual, "https:") && length >= len("https://example.com/"):
		texts = append(texts, "https://example.com/"+Run("letters", length-len("https://example.com/")))
	case usual == password.Text && length >= 4:
		texts = append(texts, "Q"+Run("letters", length-3)+"7!")
	case strings.HasPrefix(usual, "+1") && length >= 2:
		texts = append(texts, "+1"+Run("digits", length-2))
	}
	if len(f.Patterns) > 0 {
		if text, found := match(f.Patterns[0], length, true); found {
			texts = append(texts, text)
		}
	}
	return jsonvalue.Texts(append(texts, Run("letters", length), Run("digits", length), Run("capitals", length))...)
}

// addressOfLength keeps the local part to the 64 characters that mail allows, and
// puts the rest into labels of at most 63.
func addressOfLength(length int) []string {
	const domain, longestLocal, longestLabel, longestAddress = "example.com", 64, 50, 400
	local := length - len("@"+domain)
	if local < 1 || length > longestAddress {
		return nil
	}
	labels := ""
	for local > longestLocal {
		label := min(longestLabel, max(local-longestLocal-1, 1))
		labels, local = labels+Run("letters", label)+".", local-label-1
	}
	return []string{Run("letters", local) + "@" + labels + domain}
}
