package inspect

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/mcpclient"
)

// request and reply are the Go side of script/types.d.ts.
type request struct {
	Op       string          `json:"op"`
	Setup    *setup          `json:"setup,omitempty"`
	URL      string          `json:"url,omitempty"`
	Action   *Action         `json:"action,omitempty"`
	Target   locator.Locator `json:"target,omitempty"`
	Searches []search        `json:"searches,omitempty"`
	LastRef  int             `json:"lastRef"`
}

type setup struct {
	BaseURL      string          `json:"baseURL"`
	StorageState json.RawMessage `json:"storageState,omitempty"`
	ActionMS     int64           `json:"actionMs"`
	LoadMS       int64           `json:"loadMs"`
	SettleMS     int64           `json:"settleMs"`
	MaxNodes     int             `json:"maxNodes"`
}

type search struct {
	Ref        int               `json:"ref"`
	Candidates []locator.Locator `json:"candidates,omitempty"`
}

type reply struct {
	// Lost says why there is no page, Unfit why this server cannot be used, and Refusal why the page did not do as asked.
	Lost    string  `json:"lost"`
	Unfit   string  `json:"unfit"`
	Refusal string  `json:"refusal"`
	Effect  Effect  `json:"effect"`
	Outline Outline `json:"outline"`
	LastRef int     `json:"lastRef"`
	Refs    []int   `json:"refs"`
	Chosen  []int   `json:"chosen"`
}

//go:embed script/*.js
var scriptFiles embed.FS

// script declares the function serve, and all that it calls.
var script = sync.OnceValue(func() string {
	var source strings.Builder
	files, _ := scriptFiles.ReadDir("script") // What is embedded can be read.
	for _, file := range files {
		content, _ := scriptFiles.ReadFile("script/" + file.Name())
		source.Write(content)
	}
	return source.String()
})

// send runs the script once. MCP's own tools would wait half a second after each action, and could not
// confirm a locator. The request becomes one string literal, so nothing in it can be code.
func (s *Session) send(ctx context.Context, r request) (reply, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return reply{}, err
	}
	literal, _ := json.Marshal(string(data)) // A string always encodes.
	code := "async (tab) => {\n" + script() + "\nreturn serve(tab, JSON.parse(" + string(literal) + "));\n}"
	waits := time.Duration(s.setup.ActionMS+s.setup.LoadMS+s.setup.SettleMS) * time.Millisecond
	result, err := s.client.Call(ctx, mcpclient.Request{Tool: runCodeTool, Arguments: map[string]string{"code": code}, Timeout: waits + time.Minute})
	if _, lost := errors.AsType[*mcpclient.LostError](err); lost {
		return reply{}, fmt.Errorf("%w: %w", ErrStateLost, err)
	} else if failure, ok := errors.AsType[*mcpclient.ToolError](err); ok {
		return reply{}, explainToolError(failure)
	} else if err != nil {
		return reply{}, err
	}
	var answer reply
	_, text, _ := strings.Cut(result.Text, "### Result\n")
	switch err := json.NewDecoder(strings.NewReader(text)).Decode(&answer); {
	case err != nil:
		return reply{}, fmt.Errorf("the answer of Playwright MCP cannot be read: %w; %s", err, upgrade)
	case answer.Lost != "":
		return reply{}, fmt.Errorf("%w: %s", ErrStateLost, answer.Lost)
	case answer.Unfit != "":
		return reply{}, fmt.Errorf("the MCP server %q does not suit: %s", ServerName, answer.Unfit)
	}
	return answer, nil
}
