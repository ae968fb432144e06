package mcpclient

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// member is a JSON value that knows where it stands, so that an error can name its line and field.
type member struct {
	file, path, key string
	line            int
	raw             json.RawMessage
}

func parseJSON(file, text string) (member, error) {
	if strings.TrimSpace(text) == "" {
		return member{}, fmt.Errorf(`%s: the file is empty; write {"mcpServers": {}}, or delete it`, file)
	}
	root := member{file: file, line: 1 + strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\n"))], "\n")}
	err := json.Unmarshal([]byte(text), &root.raw)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		read := text[:max(0, min(int(syntax.Offset), len(text))-1)]
		hint := ""
		if next := text[len(read)]; next == '/' || next == '#' {
			hint = "; JSON has no comments"
		} else if next == '`' {
			hint = "; remove the Markdown fence around it"
		} else if (next == '}' || next == ']') && strings.HasSuffix(strings.TrimSpace(read), ",") {
			hint = "; remove the comma before it"
		}
		return member{}, fmt.Errorf("%s:%d: this is not valid JSON: %w%s", file, 1+strings.Count(read, "\n"), err, hint)
	}
	return root, err
}

// errorf never shows the value, which may be a secret.
func (m member) errorf(format string, args ...any) error {
	subject := m.path
	if subject == "" {
		subject = "the file"
	}
	return fmt.Errorf("%s:%d: %s %w", m.file, m.line, subject, fmt.Errorf(format, args...))
}

func (m member) members() ([]member, error) {
	if m.raw[0] != '{' {
		return nil, m.errorf("must be an object, in { }")
	}
	return m.children()
}

func (m member) items() ([]member, error) {
	if m.raw[0] != '[' {
		return nil, m.errorf("must be a list, in [ ]")
	}
	return m.children()
}

func (m member) children() ([]member, error) {
	decoder := json.NewDecoder(bytes.NewReader(m.raw))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	var children []member
	lines := map[string]int{}
	line, counted := m.line, 0
	for decoder.More() {
		child := member{file: m.file, path: fmt.Sprintf("%s[%d]", m.path, len(children))}
		if m.raw[0] == '{' {
			key, err := decoder.Token()
			if err != nil {
				return nil, err
			}
			child.key = fmt.Sprint(key)
			child.path = strings.TrimPrefix(m.path+"."+strings.Trim(fmt.Sprintf("%q", child.key), `"`), ".")
		}
		if err := decoder.Decode(&child.raw); err != nil {
			return nil, err
		}
		start := int(decoder.InputOffset()) - len(child.raw)
		line, counted = line+bytes.Count(m.raw[counted:start], []byte("\n")), start
		child.line = line
		if first, repeated := lines[child.path]; repeated {
			return nil, child.errorf("is given twice, first on line %d; keep one", first)
		}
		lines[child.path] = line
		children = append(children, child)
	}
	return children, nil
}

// text takes numbers and booleans as they were typed, as in "args": ["--port", 8080].
func (m member) text() (string, error) {
	switch m.raw[0] {
	case '{', '[', 'n':
		return "", m.errorf("must be a string")
	case '"':
		var text string
		err := json.Unmarshal(m.raw, &text)
		return text, err
	}
	return string(m.raw), nil
}
