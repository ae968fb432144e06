package rpc

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// An enum's values are named after the library's words, so that KIND_EDGE_CASE is
// "edge_case". The value 0 is the empty word.
type enum interface {
	~int32
	protoreflect.Enum
}

func prefixOf(e protoreflect.Enum) string {
	return strings.ToUpper(string(e.Descriptor().Name())) + "_"
}

// enumOf gives 0 for a word that the enum lacks.
func enumOf[E enum, W ~string](word W) (e E) {
	if value := e.Descriptor().Values().ByName(protoreflect.Name(prefixOf(e) + strings.ToUpper(string(word)))); value != nil {
		return E(value.Number())
	}
	return 0
}

func wordOf[W ~string, E enum](e E) W {
	value := e.Descriptor().Values().ByNumber(e.Number())
	if e == 0 || value == nil {
		return ""
	}
	return W(strings.ToLower(strings.TrimPrefix(string(value.Name()), prefixOf(e))))
}
