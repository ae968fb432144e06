package apishape

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// InBody is the place of an input that is no parameter.
const InBody = "body"

// allPlaces are the parts of a request, in the order in which a name is looked up.
var allPlaces = []string{"path", "query", "header", "cookie", InBody}

// Input is the address of a value in a request: its place, and then the
// parameter's name or the body's fields. A request is a JSON object by place, so
// an Input is a path in it.
type Input []string

// ParameterOf finds the parameter that an input is, or is part of.
func ParameterOf(operation *parse.Operation, input Input) *parse.Parameter {
	for i, p := range operation.Parameters {
		if len(input) > 1 && p.In == input[0] && p.Name == input[1] {
			return &operation.Parameters[i]
		}
	}
	return nil
}

// InputNamed reads the name that a step gives an input: "limit", "address.city",
// or with its place in front, "query:id".
func InputNamed(operation *parse.Operation, name string) Input {
	if name == apistep.TheBody {
		return Input{InBody}
	}
	places := allPlaces
	if place, rest, found := strings.Cut(name, ":"); found && slices.Contains(allPlaces, place) {
		places, name = []string{place}, rest
	}
	for _, path := range [][]string{{name}, jsonvalue.SplitPath(name)} {
		for _, place := range places {
			if input := append(Input{place}, path...); ParameterOf(operation, input) != nil {
				return input
			}
		}
	}
	if len(places) == 1 && places[0] != InBody {
		return Input{places[0], name}
	}
	return append(Input{InBody}, jsonvalue.SplitPath(name)...)
}

// NameOf gives the shortest name that [InputNamed] reads as the input.
func NameOf(operation *parse.Operation, input Input) string {
	if len(input) == 1 {
		return apistep.TheBody
	}
	name := jsonvalue.JoinPath(input[1:])
	if len(input) == 2 && input[0] != InBody {
		name = input[1]
	}
	if slices.Equal(InputNamed(operation, name), input) {
		return name
	}
	return input[0] + ":" + name
}

// PathParameters lists the names between braces in a path, in order.
func PathParameters(path string) []string {
	var names []string
	for _, after := range strings.Split(path, "{")[1:] {
		if name, _, closed := strings.Cut(after, "}"); closed {
			names = append(names, name)
		}
	}
	return names
}
