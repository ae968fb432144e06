package audit

import (
	"cmp"
	_ "embed" // For the default policy.
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// PolicyFile is the name under which the qagen command looks for a project's policy.
const PolicyFile = "qagen-policy.yaml"

//go:embed policy.yaml
var defaultPolicyText string

// DefaultPolicy gives the policy that holds where there is no other, as YAML with comments, for people to edit.
func DefaultPolicy() []byte { return []byte(defaultPolicyText) }

// rule is a part of the policy. It is also the code of its findings, and the kind that a comment allows.
type rule string

const (
	xpath            rule = "xpath"
	positional       rule = "positional"
	fixedSleep       rule = "fixed-sleep"
	cssSelector      rule = "css-selector"
	firstMatch       rule = "first-match"
	textLocator      rule = "text-locator"
	unstableSelector rule = "unstable-selector"
	duplicateHelper  rule = "duplicate-helper"
	unseededData     rule = "unseeded-data"
)

var rules = []rule{xpath, positional, fixedSleep, cssSelector, firstMatch, textLocator, unstableSelector, duplicateHelper, unseededData}

const off parse.Severity = "off"

// Policy says how tests may find elements and wait, and what counts against a suite's health.
// Make one with [ReadPolicy]. In the zero value every rule is off.
type Policy struct {
	severities       map[rule]parse.Severity
	testIDAttributes []string
	longestChain     int
}

func (p *Policy) severity(r rule) parse.Severity { return cmp.Or(p.severities[r], off) }

var defaultPolicy = sync.OnceValue(func() *Policy {
	policy, _ := ReadPolicy(PolicyFile, DefaultPolicy()) // A test reads it.
	return policy
})

// ReadPolicy reads YAML in the form of [DefaultPolicy], which gives whatever is left out. The name is for errors.
func ReadPolicy(name string, content []byte) (*Policy, error) {
	policy := &Policy{severities: map[rule]parse.Severity{}}
	reader := policyReader{name, policy}
	if err := cmp.Or(reader.read(DefaultPolicy()), reader.read(content)); err != nil {
		return nil, err
	}
	return policy, nil
}

// policyReader reads the syntax tree, so that each error has a line.
type policyReader struct {
	name   string
	policy *Policy
}

func (r policyReader) read(content []byte) error {
	decoded, isText := textenc.Decode(content)
	if !isText {
		return fmt.Errorf("%s: the policy is not text; write it as YAML", r.name)
	}
	if err := bounded.SettingsYAML(decoded.Text); err != nil {
		return fmt.Errorf("%s: %w", r.name, err)
	}
	tree, err := parser.ParseBytes([]byte(decoded.Text), 0)
	if err != nil {
		return fmt.Errorf("%s: the policy is not valid YAML: %s", r.name, yaml.FormatError(err, false, false))
	}
	for _, document := range tree.Docs {
		// The version comes first: a newer file's other keys would only mislead.
		if err := cmp.Or(r.eachPair(document.Body, r.checkVersion), r.eachPair(document.Body, r.set)); err != nil {
			return err
		}
	}
	return nil
}

// lineError is an error that has its place.
type lineError struct{ error }

func (r policyReader) eachPair(node ast.Node, visit func(key string, value ast.Node) error) error {
	at := func(node ast.Node, err error) error {
		if _, placed := errors.AsType[lineError](err); placed {
			return err
		}
		return lineError{fmt.Errorf("%s:%d: %w", r.name, node.GetToken().Position.Line, err)}
	}
	switch node := node.(type) {
	case nil, *ast.NullNode, *ast.CommentGroupNode, *ast.DirectiveNode:
		return nil
	case *ast.MappingNode:
		for _, pair := range node.Values {
			if err := visit(wordOf(pair.Key), pair.Value); err != nil {
				return at(pair.Key, err)
			}
		}
		return nil
	}
	return at(node, errors.New(`expected lines of the form "key: value"`))
}

func wordOf(node ast.Node) string {
	if _, isScalar := node.(ast.ScalarNode); isScalar && node.Type() != ast.AnchorType && node.Type() != ast.AliasType {
		return node.GetToken().Value
	}
	return words.OneLine(node.String())
}

const policyVersion = "1"

func (r policyReader) checkVersion(key string, value ast.Node) error {
	if key == "version" && wordOf(value) != policyVersion {
		return fmt.Errorf("version %q is not supported; write \"version: %s\", or upgrade qagen", wordOf(value), policyVersion)
	}
	return nil
}

var attributeName = lazy.Regexp(`^[\w-]+$`)

func (r policyReader) set(key string, value ast.Node) (err error) {
	switch key {
	case "rules":
		return r.eachPair(value, r.setRule)
	case "longest-chain":
		if r.policy.longestChain, err = strconv.Atoi(wordOf(value)); err != nil || r.policy.longestChain < 1 {
			return fmt.Errorf("longest-chain takes a whole number from 1, not %q", wordOf(value))
		}
	case "test-id-attributes":
		nodes := []ast.Node{value}
		if list, isList := value.(*ast.SequenceNode); isList {
			nodes = list.Values
		}
		r.policy.testIDAttributes = nil
		for _, node := range nodes {
			if node.Type() != ast.StringType || !attributeName.MatchString(wordOf(node)) {
				return fmt.Errorf("test-id-attributes takes a list of names, as in [data-testid, data-qa], not %q", wordOf(node))
			}
			r.policy.testIDAttributes = append(r.policy.testIDAttributes, wordOf(node))
		}
	}
	if slices.Contains(rules, rule(key)) {
		return fmt.Errorf("%s is a rule; indent it under \"rules:\"", key)
	}
	return words.OneOf("key", key, "version", "rules", "test-id-attributes", "longest-chain")
}

func (r policyReader) setRule(key string, value ast.Node) error {
	severity := parse.Severity(wordOf(value))
	if severity == "false" { // A tool for YAML 1.1 writes "off" back so.
		severity = off
	}
	r.policy.severities[rule(key)] = severity
	return cmp.Or(words.OneOf("rule", rule(key), rules...), words.OneOf("severity", severity, parse.SeverityError, parse.SeverityWarning, off))
}
