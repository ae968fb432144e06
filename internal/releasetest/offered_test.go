package releasetest_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/qagen/qagen/examples/bookshop"
	_ "github.com/qagen/qagen/internal/service/gen/qagen/data/v1"   // Registers its descriptors.
	_ "github.com/qagen/qagen/internal/service/gen/qagen/domain/v1" // The same.
	_ "github.com/qagen/qagen/internal/service/gen/qagen/v1"        // The same.
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/plugin/builtin"
)

var recordOffer = flag.Bool("record", false, "record what is offered, for a release")

// offer has one line for each thing that a program can depend on.
type offer map[string]bool

func (o offer) add(format string, args ...any) { o[fmt.Sprintf(format, args...)] = true }

// requires ends the line of an argument that a caller must give. Such a line may go, but not come.
const requires = " is required"

func TestAllThatWasOfferedIsStillThere(t *testing.T) {
	t.Parallel()
	service := servicetest.Serve(t, "--root", t.TempDir(), "--allow-host", strings.TrimPrefix(sample(t, bookshop.New), "http://"))
	now := offer{}
	now.addCommands(commands(t))
	now.addPlugins()
	now.addREST(t, service.URL)
	now.addMCP(t, service.URL)
	now.addGRPC()

	name := filepath.Join("testdata", "released", "offered.txt")
	content, err := os.ReadFile(name)
	if !*recordOffer || !os.IsNotExist(err) {
		require.NoError(t, err)
		require.Empty(t, now.breaks(strings.Split(strings.TrimSpace(string(content)), "\n")))
	}
	if *recordOffer {
		require.NoError(t, os.WriteFile(name, []byte(strings.Join(slices.Sorted(maps.Keys(now)), "\n")+"\n"), 0o644))
	}
}

func TestALossOrANewDemandBreaksTheOffer(t *testing.T) {
	released := []string{"mcp plan", "mcp plan.level", "mcp plan.paths", "mcp plan.paths is required"}
	now := offer{"mcp plan": true, "mcp plan.paths": true, "mcp plan.root is required": true, "mcp new": true, "mcp new.id is required": true}
	assert.Equal(t, []string{"gone: mcp plan.level", "new: mcp plan.root is required"}, now.breaks(released))
}

func (o offer) breaks(released []string) (breaks []string) {
	for _, line := range released {
		if !o[line] && !strings.HasSuffix(line, requires) {
			breaks = append(breaks, "gone: "+line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(o)) {
		if strings.HasSuffix(line, requires) && !slices.Contains(released, line) && slices.Contains(released, line[:strings.LastIndex(line, ".")]) {
			breaks = append(breaks, "new: "+line)
		}
	}
	return breaks
}

func (o offer) addCommands(tree commandTree) {
	for command, flags := range tree {
		o.add("%s", command)
		for name, takesValue := range flags {
			if takesValue {
				name += " VALUE"
			}
			o.add("%s %s", command, name)
		}
	}
}

func (o offer) addPlugins() {
	registry := builtin.Registry(builtin.Options{})
	for _, parser := range registry.Parsers {
		for _, extension := range parser.Extensions {
			o.add("input %s", extension)
		}
	}
	for _, formatter := range registry.Formatters {
		o.add("format %s", formatter.Name)
	}
	for _, emitter := range registry.Emitters {
		o.add("type %s in %s", emitter.Name, emitter.Language)
	}
	for _, provider := range registry.Providers {
		o.add("provider %s", provider.Name)
	}
}

func (o offer) addGRPC() {
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if !strings.HasPrefix(string(file.Package()), "qagen.") {
			return true
		}
		for i := range file.Services().Len() {
			methods := file.Services().Get(i).Methods()
			for j := range methods.Len() {
				m := methods.Get(j)
				o.add("grpc %s(%s) %s, streams %t %t", m.FullName(), m.Input().Name(), m.Output().Name(), m.IsStreamingClient(), m.IsStreamingServer())
			}
		}
		o.addMessages(file.Messages(), file.Enums())
		return true
	})
}

func (o offer) addMessages(messages protoreflect.MessageDescriptors, enums protoreflect.EnumDescriptors) {
	for i := range enums.Len() {
		for values, j := enums.Get(i).Values(), 0; j < values.Len(); j++ {
			o.add("grpc %s = %d", values.Get(j).FullName(), values.Get(j).Number())
		}
	}
	for i := range messages.Len() {
		message := messages.Get(i)
		for j := range message.Fields().Len() {
			field := message.Fields().Get(j)
			kind := field.Kind().String()
			if field.Message() != nil {
				kind = string(field.Message().Name())
			}
			o.add("grpc %s = %d, %s %s", field.FullName(), field.Number(), field.Cardinality(), kind)
		}
		o.addMessages(message.Messages(), message.Enums())
	}
}
