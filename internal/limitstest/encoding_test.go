package limitstest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestTextInAnotherEncodingIsNotMisreadInSilence(t *testing.T) {
	t.Parallel()
	const russian, wrong, guessed = "Пароль должен быть не короче 8 символов.", `warning: .*garbled.*\[encoding\]`, `note: .*read as Windows-1252 \[encoding\]`
	markdown := soundDocument + "2. %s\n"
	for name, c := range map[string]struct {
		file, layout, sentence string
		as                     encoding.Encoding
		exit                   int
		says                   string
	}{
		"Windows-1251":  {"a.md", markdown, russian, charmap.Windows1251, 0, wrong},
		"Shift JIS":     {"a.md", markdown, "パスワードは8文字以上でなければならない。", japanese.ShiftJIS, 0, wrong},
		"GBK":           {"a.md", markdown, "密码长度必须至少为八个字符，否则系统拒绝注册。", simplifiedchinese.GBK, 0, wrong},
		"EUC-KR":        {"a.md", markdown, "비밀번호는 8자 이상이어야 합니다.", korean.EUCKR, 0, wrong},
		"CSV":           {"a.csv", "ID,Requirement\nR-1,%s\n", russian, charmap.Windows1251, 0, wrong},
		"OpenAPI":       {"a.yaml", soundAPI + "      summary: %s\n", russian, charmap.Windows1251, 0, wrong},
		"nothing found": {"a.md", "%s\n", russian, charmap.Windows1251, 2, "UTF-8"},
		"French":        {"a.md", markdown, "L’élève créé à l’été reçoit «\u00a0déjà payé\u00a0» — ça coûte 5\u00a0€.", charmap.Windows1252, 0, guessed},
		"Icelandic":     {"a.md", markdown, "Það þarf að slá inn lykilorð áður en síðan opnast.", charmap.Windows1252, 0, guessed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			saved, err := c.as.NewEncoder().String(fmt.Sprintf(c.layout, c.sentence))
			require.NoError(t, err)
			trial{files: files{c.file: text(saved)}, command: "parse " + c.file, exit: c.exit, says: c.says}.run(t)
		})
	}
}
