package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

// otherRole is the second identity, as package httpsteps calls it.
const otherRole = "other"

var ownership = lazy.Regexp(`(?i)\b(caller|own|owns|owner|your|my|belongs?|private|(current|authenticated|logged.in|signed.in|another|other) (user|customer|account|client))`)

func (o *operation) checkAccess() {
	if !o.needsCredentials() {
		return
	}
	// Where both are declared, 403 is for those who are known and not allowed.
	expected := o.refusal("401 or 403", "401")
	flaws := []string{apistep.Missing, apistep.Wrong, apistep.Empty, apistep.Shortened, apistep.Lengthened, apistep.Recased}
	for _, scheme := range o.api.Schemes {
		if scheme.Name == o.Security[0][0] && scheme.Kind != "apiKey" {
			flaws = append(flaws, apistep.Mislabeled)
		}
		if scheme.Name == o.Security[0][0] && scheme.Kind == "basic" {
			flaws = append(flaws, apistep.Misnamed)
		}
	}
	// How credentials are compared is the same for all operations, so one that can run tries that.
	first := !o.probed["credentials"] && o.feature.Tags == nil && len(o.bound) == 0
	o.probed["credentials"] = o.probed["credentials"] || first
	for i, flaw := range flaws {
		o.add(Check{
			Name: "A request with <flaw> credentials is refused", About: "security", Technique: Contract, Outcome: Refused, Deep: i > 1 && !first,
			Blanks: []Datum{blank("flaw", flaw)}, Steps: slices.Concat(do(when(apistep.SendCredentials, "<flaw>")), expected, o.nothingCreated("")),
		})
	}
	other := when(apistep.SendAs, otherRole)
	if r := o.lists; r != nil && o.target == nil && r.create.needsCredentials() {
		o.add(Check{
			Name: "Another user's list leaves out the " + r.noun, About: "security", Technique: State, Assumed: true, Deep: !ownership.MatchString(o.prose()),
			Steps: do(exists(r, r.name, jsonvalue.Value{}), other, o.successStep(), then(apistep.Omits, r.name)),
		})
	}
	if t := o.target; t != nil && t.create != nil && t.create.needsCredentials() && o.chosenKey == "" {
		// Many services share what they hold among all who may use them, so it takes a sign of ownership.
		owned := ownership.MatchString(o.prose() + " " + o.says("403") + " " + o.says("404"))
		owned = owned || o.role != uses && (o.declares("403") || t.list != nil && ownership.MatchString(t.list.prose()))
		o.add(Check{
			Name: "Another user cannot reach the " + t.noun, About: "security", Technique: State, Outcome: Refused, Assumed: true, Deep: !owned,
			Steps: slices.Concat(do(exists(t, t.name, jsonvalue.Value{}), other), o.refusal("403 or 404")),
		})
	}
}

// checkEnvelope sends what is wrong or unusual around the values: in the syntax, the media type or the URL.
func (o *operation) checkEnvelope() {
	add := func(name string, outcome Outcome, send Step, expected []Step) {
		o.add(Check{Name: name, About: "request", Technique: Contract, Outcome: outcome, Steps: append(do(send), expected...)})
	}
	if o.IsGraphQL() {
		return
	}
	if o.item != nil || o.Exhaustive {
		add("An unknown query parameter is handled", Handled, when(apistep.SendWith, "query:unlisted", `"x"`), o.handled)
	}
	if !o.valid.Has(apishape.InBody) || o.encoding != apishape.JSON {
		return
	}
	// A framework may turn such a body down before the operation sees it, with a status of its own.
	malformed := o.refusal(apistep.ClientError)
	if o.declares("400") {
		malformed = o.refused
	}
	add("Malformed JSON is refused", Refused, when(apistep.SendRaw, `{"cut off": `), malformed)
	add("JSON with something after it is refused", Refused, when(apistep.SendRaw, "${body} ]"), malformed)
	o.feature.Checks[len(o.feature.Checks)-1].Deep = true // Decoders that read a stream stop at the value's end.
	if labelled := when(apistep.SendLabelled, "text/plain"); o.declares("415") && len(o.Bodies) == 1 {
		add("A body of another media type is refused", Refused, labelled, o.refusal("415"))
	} else {
		add("A body of another media type is handled", Handled, labelled, o.handled)
	}
	for _, body := range o.Bodies {
		if flat := o.set.Flat(body.Schema); body.MediaType != o.body.MediaType && apishape.EncodingOf(o.set, body) < apishape.Raw && flat.Name != "" && flat.Name == o.set.Flat(o.body.Schema).Name {
			o.checkOtherMediaType(body.MediaType)
		}
	}
}

func (o *operation) checkOtherMediaType(mediaType string) {
	body, _ := o.valid.Get(apishape.InBody)
	nested := slices.ContainsFunc(body.Fields, func(field jsonvalue.Field) bool { return !field.Value.IsScalar() })
	if essence := apishape.Essence(mediaType); (apishape.IsJSON(mediaType) || !nested) && essence != "application/json-patch+json" && !strings.Contains(essence, "*") {
		o.add(Check{
			Name: "A body in " + essence + " is accepted", About: mediaType, Technique: Partition,
			Steps: append(do(given(apistep.ContentType, mediaType), send), o.accepted...),
		})
	}
}
