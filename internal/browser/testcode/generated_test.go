package testcode_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// support gives the helpers that qagen writes today as a file of an example, with the marks of a stack in it.
func support(t *testing.T, name string, marks ...string) string {
	t.Helper()
	data, err := os.ReadFile("../../../plugin/internal/playwright/static/" + name + ".txt")
	require.NoError(t, err)
	source := string(data)
	for _, marked := range marks {
		plain := frameMark.ReplaceAllString(marked, "")
		require.Contains(t, source, plain)
		source = strings.Replace(source, plain, marked, 1)
	}
	return "\n-- " + name + " --\n" + source
}

func TestRewriteAnArgumentOfQagensHelpers(t *testing.T) {
	const (
		head   = "import { PageObject } from './support.js';\nexport class P extends PageObject {\n  async step(text: string) {\n"
		pyHead = "from support import PageObject\nclass P(PageObject):\n    def step(self, text):\n"
		mail   = `internal:label="Mail"i`
	)
	verify(t, "a.page.ts", []rewriting{
		{email, mail, head + `②await this.ui.enter(this.page.getByLabel('«Email→Mail»'), text);` + "\n}}" + support(t, "support.ts", "①await field.fill(value)")},
		{save, store, head + `③await this.ui.submit(this.page.getByRole('button', { name: '«Save→Store»' }));` + "\n}}" +
			support(t, "support.ts", "①await sender.focus()", "②await this.send(button)")},
	})
	verify(t, "a_page.py", []rewriting{
		{email, mail, pyHead + `        ②self.ui.enter(self.page.get_by_label("«Email→Mail»"), text)` + "\n" + support(t, "support.py", "①target.fill(value)")},
		{save, store, pyHead + `        ③self.ui.submit(self.page.get_by_role("button", name="«Save→Store»"))` + "\n" +
			support(t, "support.py", "①sender.focus()", "②self._send(button)")},
	})
}
