// Package apistep is the vocabulary of API features, which the generator writes
// and the HTTP steps read.
package apistep

import (
	"regexp"
	"strings"
)

// Step is one phrase. In its Template, each "{name}" is an argument.
type Step struct {
	// Action names it for an emitter: "http.send".
	Action   string
	Template string
}

// The tags that a run acts on.
const (
	// TagSmoke marks an operation's plain valid request.
	TagSmoke = "smoke"
	// TagDestructive marks what may change things that the run did not create.
	TagDestructive = "destructive"
	// TagList marks a check that other scenarios' writes would disturb.
	TagList = "list"
)

// The phrases that set a scenario up.
var (
	Skip         = Step{"http.skip", "it is skipped because {reason}"}
	Authorize    = Step{"http.authorize", "I am authorized"}
	AuthorizeAs  = Step{"http.authorizeAs", "I am authorized as {role}"}
	Exists       = Step{"http.exists", "{a} {resource} exists"}
	ExistsWith   = Step{"http.existsWith", "{a} {resource} exists with {changes}"}
	ExistsAs     = Step{"http.existsAs", "{a} {resource} exists as {name}"}
	ExistsAsWith = Step{"http.existsAsWith", "{a} {resource} exists as {name} with {changes}"}
	ExistsNew    = Step{"http.existsNew", "a new {resource} exists"}
	ExistMany    = Step{"http.existMany", "{count} {resource} resources exist with {changes}"}
	ExistSeveral = Step{"http.existSeveral", "{count} {resource} resources exist"}
	Deleted      = Step{"http.delete", "the {name} has been deleted"}
	Done         = Step{"http.done", "{operation} has been done"}
	Request      = Step{"http.request", "a request to {operation}"}
	RequestWith  = Step{"http.requestWith", "a request to {operation} with:"}
	Query        = Step{"http.query", "its query is:"}
	ContentType  = Step{"http.contentType", "its content type is {type}"}
	Set          = Step{"http.set", "{input} is set to {value}"}
	LeaveOut     = Step{"http.leaveOut", "{input} is left out"}
)

// The phrases that send the request.
var (
	Send            = Step{"http.send", "I send it"}
	SendAgain       = Step{"http.sendAgain", "I send the same request again"}
	SendWith        = Step{"http.sendWith", "I send it with {input} set to {value}"}
	SendWithout     = Step{"http.sendWithout", "I send it without {input}"}
	SendChanged     = Step{"http.sendChanged", "I send it with {changes}"}
	SendRaw         = Step{"http.sendRaw", "I send it with the raw body {text}"}
	SendLabelled    = Step{"http.sendLabelled", "I send it labelled as {type}"}
	SendCredentials = Step{"http.sendCredentials", "I send it with {flaw} credentials"}
	SendAs          = Step{"http.sendAs", "I send it as the {role} user"}
)

// The phrases that check the response.
var (
	Status        = Step{"http.status", "the status is {status}"}
	NoServerError = Step{"http.noServerError", "there is no server error"}
	NoConflict    = Step{"http.noConflict", "there is no conflict"}
	HasData       = Step{"http.hasData", "the response has data and no errors"}
	HasErrors     = Step{"http.hasErrors", "the response has errors and no data"}
	HasNothing    = Step{"http.hasNothing", "the response has errors or finds nothing"}
	Matches       = Step{"http.matches", "the response matches the API description"}
	Echoes        = Step{"http.echoes", "the response holds what was sent"}
	Has           = Step{"http.has", "the response has {field} equal to {value}"}
	Shows         = Step{"http.shows", "the response shows the {name}"}
	Locates       = Step{"http.locates", "the Location header leads to the {name}"}
)

// The phrases that check a resource with a request of their own.
var (
	Stored           = Step{"http.stored", "reading the {name} gives what was sent"}
	StoredIfAccepted = Step{"http.storedIfAccepted", "if it was accepted, reading the {name} gives what was sent"}
	StoredAnswer     = Step{"http.storedAnswer", "reading the {name} gives what the response showed"}
	Ignored          = Step{"http.ignored", "{field} was refused or ignored"}
	StoredField      = Step{"http.storedField", "the {name} has {field} equal to {value}"}
	KeepsOthers      = Step{"http.keepsOthers", "the {name} keeps its other fields"}
	Lost             = Step{"http.lost", "the {name} no longer has its {field}"}
	Unchanged        = Step{"http.unchanged", "the {name} is unchanged"}
	Gone             = Step{"http.gone", "the {name} is gone"}
	Listed           = Step{"http.listed", "the {name} is listed"}
	NotListed        = Step{"http.notListed", "the {name} is not listed"}
	NoneListed       = Step{"http.noneListed", "no {resource} with that {field} is listed"}
)

// The phrases that check a list, on all of its pages where that matters.
var (
	Includes    = Step{"http.includes", "the list includes the {name}"}
	Omits       = Step{"http.omits", "the list leaves out the {name}"}
	Every       = Step{"http.every", "every item has {field} equal to {value}"}
	PageSize    = Step{"http.pageSize", "the page has {count} item{s}"}
	Ordered     = Step{"http.ordered", "the list has {names} in this order"}
	Sorted      = Step{"http.sorted", "the page is in {direction} order of {field}"}
	StartsLater = Step{"http.startsLater", "the page starts {count} item{s} into the list"}
	EachOnce    = Step{"http.eachOnce", "the pages hold each {resource} once"}
	Pages       = Step{"http.pages", "{field} counts the pages"}
	Total       = Step{"http.total", "{field} counts the items of all pages"}
)

// TheBody is the input that stands for the whole body.
const TheBody = "the body"

// The words for a class of statuses.
const (
	Success     = "a success"
	ClientError = "a client error"
)

// The flaws of [SendCredentials].
const (
	Missing    = "no"
	Wrong      = "wrong"
	Empty      = "empty"
	Shortened  = "shortened"
	Lengthened = "lengthened"
	Recased    = "recased"
	Misnamed   = "misnamed"
	Mislabeled = "mislabelled"
)

const quoted = `"(?:[^"\\]|\\.)*"`

// Form is the way in which an argument is written.
type Form int

// The forms.
const (
	// Quoted is a JSON string.
	Quoted Form = iota
	// JSON is any JSON value.
	JSON
	// Bare is a number or a few fixed words.
	Bare
	// Grammar is a word that only agrees with the others, and is no argument.
	Grammar
)

// Slot is one "{name}" of a template.
type Slot struct {
	Name    string
	Form    Form
	pattern string
}

var slots = map[string]Slot{
	"a":         {"a", Grammar, `an?`},
	"s":         {"s", Grammar, `s?`},
	"input":     {"input", Quoted, `(` + quoted + `|` + TheBody + `)`},
	"value":     {"value", JSON, `(.+)`},
	"changes":   {"changes", JSON, `(\{.*\})`},
	"names":     {"names", JSON, `(\[.*\])`},
	"count":     {"count", Bare, `(\d{1,6})`},
	"status":    {"status", Bare, `(\d{3}(?:(?:, | or )\d{3})*|` + Success + `|` + ClientError + `)`},
	"direction": {"direction", Bare, `(ascending|descending)`},
	"flaw":      {"flaw", Bare, `(` + strings.Join([]string{Missing, Wrong, Empty, Shortened, Lengthened, Recased, Misnamed, Mislabeled}, "|") + `)`},
}

// Spell gives the template with what fill makes of each slot.
func (s Step) Spell(fill func(Slot) string) string {
	var text strings.Builder
	for rest := s.Template; rest != ""; {
		plain, after, found := strings.Cut(rest, "{")
		text.WriteString(plain)
		if !found {
			break
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		slot, known := slots[name]
		if !known {
			slot = Slot{name, Quoted, `(` + quoted + `)`}
		}
		text.WriteString(fill(slot))
	}
	return text.String()
}

// Pattern gives the expression that matches the phrase, and the slot of each of its groups.
func (s Step) Pattern() (*regexp.Regexp, []Slot) {
	var arguments []Slot
	pattern := s.Spell(func(slot Slot) string {
		if slot.Form != Grammar {
			arguments = append(arguments, slot)
		}
		return slot.pattern
	})
	return regexp.MustCompile("^" + pattern + "$"), arguments
}
