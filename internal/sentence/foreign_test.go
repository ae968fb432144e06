package sentence_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/internal/sentence"
)

func TestEARSKeywordsBecomePlainWords(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"ja", "WHEN 利用者が保存するTHEN システムは下書きを残す", "利用者が保存するとき、システムは下書きを残す"},
		{"ja", "IF 通信が切れた場合 THEN システム SHALL 再接続する", "通信が切れた場合、システムは再接続する"},
		{"ja", "WHILE 保存中 THE システム SHALL 進捗を表示する", "保存中の間、システムは進捗を表示する"},
		{"zh-CN", "WHEN 用户点击保存 THEN 系统 SHALL 保存草稿", "当用户点击保存时，系统应保存草稿"},
		{"zh-CN", "IF网络断开THEN系统重新连接", "如果网络断开，系统重新连接"},
	} {
		assert.Equal(t, c.want, sentence.LanguageOf(c.language, c.text).Read(c.text).Text)
	}
}

func TestAnyOrderOfForeignWordsGivesWholeSteps(t *testing.T) {
	vocabulary := map[string]string{
		"de": "Der Nutzer kann|Wenn|Ist der|Um|zu|Nach dem|muss|ein|einen|Termin|Löschen|löschen|anzulegen|und|nicht|sich|wird|ist Pflicht|um|dann",
		"fr": "Le client peut|Si|Après|avoir|En|cliquant|Pour|doit|créer|voir|se|s'|l'|une|des|liste|et|pour|est obligatoire|Bouton|de",
		"es": "El usuario puede|Si|Al|Permitir que el usuario|edite|crear|ver|rse|un|los|y|para|es obligatorio|Botón|de|se",
		"pt": "O usuário pode|Se|Ao|Após|criar|ver|se|a|uma|os|e|para|é obrigatório|Botão|de",
		"ru": "Пользователь может|Если|После|При|удаления|успешной|создать|видеть|и|чтобы|система|то|обязательно|Кнопка",
	}
	for code, words := range vocabulary {
		g := sentence.LanguageOf(code, "")
		pieces := rapid.SampledFrom(append(strings.Split(words, "|"), ",", ".", `"`, "(", ")"))
		rapid.Check(t, func(t *rapid.T) {
			text := strings.ReplaceAll(strings.Join(rapid.SliceOfN(pieces, 1, 7).Draw(t, "words"), " "), " ,", ",")
			actor := g.ActorOf("client", text)
			g.ReadFor(text, actor)
			g.TakesGoal(text, g.Facts(text, actor.Person), "goal")
			for _, side := range g.FieldCases(text) {
				require.NotEmpty(t, side.Input)
			}
			for _, attempt := range g.Attempts(text, actor) {
				require.NotEmpty(t, attempt.Result)
				require.NotContains(t, attempt.Result, "{")
			}
		})
	}
}
