package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Jira writes headers and issue types in the language of whoever exports.
var (
	customField = lazy.Regexp(`(?i)^(?:custom field|campo personalizado|benutzerdefinierte felder|benutzerdefiniertes feld|champs? personnalisés?|пользовательское поле|カスタムフィールド|自定义字段) ?[(（](.+)[)）]$`)
	keyHeader   = lazy.Regexp(`(?i)^(?:(?:issue|work item) key|clave de (?:la )?incidencia|vorgangsschlüssel|clé de ticket|chave d[ao] (?:item|pendência)|ключ (?:проблемы|задачи|запроса)|課題キー|(?:问题|事务)(?:关键字|密钥))$`)
	typeHeader  = lazy.Regexp(`(?i)^(?:(?:issue|work) ?type|tipo de (?:incidencia|item|pendência)|vorgangstyp|type de ticket|тип (?:задачи|запроса)|課題タイプ|(?:问题|事务)类型)$`)
	titleHeader = lazy.Regexp(`(?i)^(?:summary|resumen|zusammenfassung|résumé|resumo|тема|要約|概要)$`)
	// workType is an issue that is about work, or groups other issues.
	workType = lazy.Regexp(`(?i)^(?:(?:sub-? ?)?(?:task|tarea|tarefa)|bug|defect|error|epic|épica|épico|spike|test.*|(?:unter)?aufgabe|(?:sous-)?tâche|(?:под)?задача|(?:サブ)?タスク|子?任务)$`)
)

// fieldName takes the wrapper off the name of a field that a Jira site added.
func fieldName(header string) string {
	if parts := customField.FindStringSubmatch(header); parts != nil {
		return parts[1]
	}
	return header
}

// adaptJira leaves, of a Jira export, the columns and issues that can hold
// requirements. It changes no other table.
func (p Parser) adaptJira(reading *intake.Reading, t *table) {
	header := t.rows[max(t.header, 0)].cells
	find := func(name *lazy.Pattern) int {
		return slices.IndexFunc(header, func(c cell) bool { return name.MatchString(c.text) })
	}
	key, kind, title := find(keyHeader), find(typeHeader), find(titleHeader)
	if t.jira = title >= 0 && (key >= 0 || kind >= 0 || find(customField) >= 0); !t.jira {
		return
	}
	t.header = max(t.header, 0)
	for column, name := range map[int]string{key: "Issue key", title: "Summary"} {
		if _, named := p.partOf(t.rows[t.header].text(column)); column >= 0 && !named {
			header[column].text = name
		}
	}
	kept := p.jiraColumns(header, key)
	parts := make([]extract.Part, len(kept))
	for to, from := range kept {
		parts[to], _ = p.partOf(t.rows[t.header].text(from))
	}
	var skipped []string
	rows := t.rows[:t.header]
	for i, r := range t.rows[t.header:] {
		narrow := row{line: r.line, cells: make([]cell, len(kept))}
		for to, from := range kept {
			if from < len(r.cells) {
				narrow.cells[to] = r.cells[from]
			}
		}
		if i > 0 && workType.MatchString(r.text(kind)) && !statesRequirement(narrow, parts) {
			skipped = append(skipped, cmp.Or(r.text(key), fmt.Sprintf("line %d", r.line)))
			continue
		}
		rows = append(rows, narrow)
	}
	if t.rows, t.skippedIssues = rows, len(skipped); len(skipped) > 0 {
		reading.Report(parse.SeverityNote, 0, "skipped",
			fmt.Sprintf("skipped %s of a type such as Task, Bug or Epic with no story or criteria: %s", words.Count(len(skipped), "issue"), words.Some(skipped, 8)),
			`to have one tested, add an "Acceptance Criteria" section to its description`)
	}
}

// jiraColumns puts the key first, so that it wins over other IDs. The title is
// always the summary, whatever fields a site has added.
func (p Parser) jiraColumns(header []cell, key int) []int {
	var kept []int
	if key >= 0 {
		kept = append(kept, key)
	}
	for column, c := range header {
		part, named := p.partOf(c.text)
		isCustom := customField.MatchString(c.text)
		if column != key && (named || part != extract.NoPart && (!isCustom || part != extract.TitlePart)) {
			kept = append(kept, column)
		}
	}
	return kept
}

func statesRequirement(issue row, parts []extract.Part) bool {
	for column, c := range issue.cells {
		switch part := parts[column]; {
		case c.text == "" || part == extract.IDPart || part == extract.AttributePart:
		case part == extract.CriteriaPart, lexicon.Fold(c.text).Has(lexicon.CriteriaIn):
			return true
		case slices.ContainsFunc(strings.Split(c.text, "\n"), func(line string) bool { return extract.Demands(strings.Trim(line, "*#-_ ")) }):
			return true
		}
	}
	return false
}
