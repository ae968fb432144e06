package bounded

import (
	"encoding/xml"
	"fmt"
)

// maxXMLDepth is what encoding/json allows.
const maxXMLDepth = 10_000

// XML gives a decoder that fails where elements nest too deeply. Package xml keeps each open one in memory.
func XML(decoder *xml.Decoder) *xml.Decoder { return xml.NewTokenDecoder(&shallow{from: decoder}) }

type shallow struct {
	from  *xml.Decoder
	depth int
}

func (s *shallow) Token() (xml.Token, error) {
	token, err := s.from.Token()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxXMLDepth {
			return nil, fmt.Errorf("its elements nest more than %d deep", maxXMLDepth)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}
