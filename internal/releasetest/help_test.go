package releasetest_test

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

// commandTree has the flags of each command, such as "qagen store list". A flag is true if it takes a value.
type commandTree map[string]map[string]bool

var (
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +[A-Z]`)
	helpFlag    = regexp.MustCompile(`(?m)^ {2}(?:(-\w), | {4})(--[a-z][a-z0-9-]*)( \S)?`)

	readTree sync.Once
	tree     = commandTree{}
)

// commands reads the tree from the help of the real command, once.
func commands(t *testing.T) commandTree {
	t.Helper()
	readTree.Do(func() { tree.read(t, "qagen") })
	require.Contains(t, tree["qagen store list"], "--limit", "the help was not understood")
	return tree
}

func (c commandTree) read(t *testing.T, command string) {
	t.Helper()
	help := toolchain.Must(t, ".", nil, toolchain.Qagen(t), append(strings.Fields(command)[1:], "--help")...)
	_, usage, _ := strings.Cut(help, "Usage:")
	c[command] = map[string]bool{}
	for _, flag := range helpFlag.FindAllStringSubmatch(usage, -1) {
		c[command][flag[2]] = flag[3] != ""
		if flag[1] != "" {
			c[command][flag[1]] = flag[3] != ""
		}
	}
	for _, child := range helpCommand.FindAllStringSubmatch(usage, -1) {
		if child[1] != "qagen" {
			c.read(t, command+" "+child[1])
		}
	}
}

// unknown gives the words of a command line, which starts with "qagen", that name no command or flag.
func (c commandTree) unknown(words []string) (unknown []string) {
	command, rest := words[0], words[1:]
	for len(rest) > 0 && c[command+" "+rest[0]] != nil {
		command, rest = command+" "+rest[0], rest[1:]
	}
	if len(rest) > 0 && c.hasChildren(command) && commandName.MatchString(rest[0]) {
		return rest[:1]
	}
	for _, word := range rest {
		if flag := flagName.FindString(word); flag != "" {
			if _, exists := c[command][flag]; !exists {
				unknown = append(unknown, flag)
			}
		}
	}
	return unknown
}

var (
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
	flagName    = regexp.MustCompile(`^--[a-z][a-z0-9-]*`)
)

func (c commandTree) hasChildren(command string) bool {
	for other := range c {
		if strings.HasPrefix(other, command+" ") {
			return true
		}
	}
	return false
}

func (c commandTree) hasFlag(flag string) bool {
	for _, flags := range c {
		if _, exists := flags[flag]; exists {
			return true
		}
	}
	return false
}
