package bounded

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	maxDepth = 64
	// maxValues counts keys too, and what an alias stands for each time.
	maxValues = 1_000_000
	// MaxEntries is the most lines and commas in a YAML file, but for an API description.
	MaxEntries = 500_000

	// goccy/go-yaml, which reads the settings, takes time with the square of a mapping's size.
	maxKeys = 20_000
	maxText = 64 << 10
	// shortFile is so little that no shape of it does harm.
	shortFile = 8 << 10
)

// Entries fails for YAML or JSON of more than so many lines and commas. That bounds its values
// before a parser spends a few hundred bytes on each.
func Entries(text string, most int) error {
	if strings.Count(text, "\n")+strings.Count(text, ",") > most {
		return fmt.Errorf("it has more than %d lines and commas; split it into smaller files", most)
	}
	return nil
}

// DataYAML fails for a text that is too large, too deep, or too large with its aliases
// expanded. It leaves mistakes of syntax to the file's reader, which must use go.yaml.in/yaml.
func DataYAML(text string) error {
	breach, _ := measure(text, &gauge{mostKeys: math.MaxInt, longest: math.MaxInt})
	return breach
}

// SettingsYAML is [DataYAML] for a file that goccy/go-yaml reads, which has no limits of its
// own. It also bounds a mapping's keys and a value's length, and fails for a long text whose
// syntax keeps it from being measured.
func SettingsYAML(text string) error {
	breach, syntax := measure(text, &gauge{mostKeys: maxKeys, longest: maxText})
	if syntax == nil || len(text) <= shortFile {
		return breach
	}
	if located, found := errors.AsType[*yaml.LoadError](syntax); found {
		return fmt.Errorf("line %d: it is not valid YAML: %s", max(1, located.Mark.Line), located.Message)
	}
	return fmt.Errorf("it is not valid YAML: %w", syntax)
}

// Recovering runs a decoder of goccy/go-yaml, which panics where it wants a list and meets a tagged value.
func Recovering(decode func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New(`the YAML cannot be read; if a value starts with "!", put it in quotes`)
		}
	}()
	return decode()
}

func measure(text string, g *gauge) (breach, syntax error) {
	if Size(len(text)) > Settings {
		return Settings, nil
	}
	if err := Entries(text, MaxEntries); err != nil {
		return err, nil
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); breach == nil; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil, nil
		case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
			return errTooDeep, nil
		case err != nil:
			return nil, err
		}
		breach = g.walk(&document, -1)
	}
	return breach, nil
}

var errTooDeep = fmt.Errorf("it nests more than %d deep; flatten it", maxDepth)

// gauge walks documents as if their aliases were written out, until a limit stops it.
type gauge struct {
	mostKeys, longest int
	values            int
	bytes             Size
}

func (g *gauge) walk(node *yaml.Node, depth int) error {
	if node.Alias != nil {
		node = node.Alias
	}
	g.values, g.bytes = g.values+1, g.bytes+Size(len(node.Value))
	switch {
	case depth > maxDepth: // That also ends an alias within its own anchor.
		return fmt.Errorf("line %d: %w", node.Line, errTooDeep)
	case g.values > maxValues || g.bytes > Settings:
		return fmt.Errorf("its values and aliases expand to more than %d values or %d MiB; use fewer aliases, or split it", maxValues, int64(Settings>>20))
	case node.Kind == yaml.MappingNode && len(node.Content)/2 > g.mostKeys:
		return fmt.Errorf("line %d: a mapping has more than %d keys; remove those that are no longer needed", node.Line, g.mostKeys)
	case len(node.Value) > g.longest:
		return fmt.Errorf("line %d: a value is longer than %d KiB; shorten it", node.Line, g.longest>>10)
	}
	for _, child := range node.Content {
		if err := g.walk(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
