package testcode

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/scenario/results"
)

// running is a stack in terms of the source.
type running struct {
	// frames holds the calls that each frame's line is part of, the innermost frame first.
	frames  [][]*syntax.Node
	context dataflow.Context
	// where is the position of the innermost frame.
	where string
}

func (s *Suite) running(stack []results.Frame) (running, error) {
	var r running
	for _, frame := range stack {
		file := s.fileOf(filepath.ToSlash(frame.File))
		if file == nil {
			continue
		}
		if file.Err != nil {
			return r, fmt.Errorf("the source cannot be read: %w", file.Err)
		}
		calls := callsAt(file, frame.Line)
		for _, call := range calls {
			r.context.Stack = append(r.context.Stack, call.Statement())
		}
		r.frames, r.where = append(r.frames, calls), cmp.Or(r.where, fmt.Sprintf("%s:%d", file.Path, frame.Line))
	}
	if len(r.frames) == 0 {
		return r, errors.New("the call's stack names no file of the test folder")
	}
	return r, nil
}

// fileOf also takes an absolute path, of which the suite's longest path is the end.
func (s *Suite) fileOf(name string) *syntax.File {
	isAbsolute := strings.HasPrefix(name, "/") || filepath.IsAbs(name)
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if file := s.flow.File(name); file != nil || !isAbsolute || strings.HasPrefix(name, "node_modules/") {
			return file
		}
	}
	return nil
}

// callsAt leaves out a call that only holds the line in one of its functions, such as test(...).
func callsAt(file *syntax.File, line int) []*syntax.Node {
	var calls []*syntax.Node
	for n := range file.Root.All() {
		if n.Is(syntax.Call) && n.Line() <= line && line <= file.LineAt(n.End) {
			calls = append(calls, n)
		}
	}
	return slices.DeleteFunc(slices.Clone(calls), func(outer *syntax.Node) bool {
		return slices.ContainsFunc(calls, func(inner *syntax.Node) bool {
			return outer.Holds(inner) && inner.Statement() != outer.Statement()
		})
	})
}
