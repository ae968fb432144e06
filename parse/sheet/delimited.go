package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
)

const (
	// sampleSize is how much text decides the delimiter.
	sampleSize = 64 << 10
	// noDelimiter reads each line as one cell. Decoded text never holds it.
	noDelimiter = '\x00'
)

// separatorLine is how Excel is told the delimiter.
var separatorLine = lazy.Regexp(`^"?(?i:sep)=([[:punct:]\t])"?[,;\t ]*\n`)

func (p Parser) readDelimited(text string) (*table, error) {
	s := p.newScanner(text)
	t := &table{delimiter: rune(cmp.Or(s.delimiter, ','))}
	var spent budget
	for s.rest != "" {
		r, err := s.row()
		if err != nil {
			return nil, err
		}
		if len(r.filled()) == 0 {
			continue
		}
		if err := spent.spend(r); err != nil {
			return nil, err
		}
		t.rows = append(t.rows, r)
	}
	return t, nil
}

// newScanner takes the delimiter that gives the best header, and of equals the
// one that gives the most rows of one width.
func (p Parser) newScanner(text string) *scanner {
	if parts := separatorLine.FindStringSubmatch(text[:min(len(text), sampleSize)]); parts != nil {
		return &scanner{rest: text[len(parts[0]):], delimiter: parts[1][0], line: 2}
	}
	chosen, best := byte(noDelimiter), 0.0
	for _, delimiter := range []byte("\t;,|") {
		rows := scanner{rest: text, delimiter: delimiter, line: 1}.sample()
		header := p.findHeader(rows)
		score := evenness(rows[max(header, 0):])
		if header != noHeader && len(rows[header].cells) > 1 {
			weight, _ := p.weigh(rows[header])
			score += float64(weight)
		} else if header != noHeader || score < evenEnough || isPunctuation(text, delimiter) {
			continue
		}
		if score > best {
			chosen, best = delimiter, score
		}
	}
	return &scanner{rest: text, delimiter: chosen, line: 1}
}

// isPunctuation is true for a sign that, as in prose, always has a space after it.
func isPunctuation(text string, sign byte) bool {
	text = text[:min(len(text), sampleSize)]
	return strings.Count(text, string(sign)) == strings.Count(text, string(sign)+" ")
}

const evenEnough = 0.6

// evenness is the share of rows that have the commonest width above one.
func evenness(rows []row) float64 {
	counts, most := map[int]int{}, 0
	for _, r := range rows {
		if width := len(r.cells); width > 1 {
			counts[width]++
			most = max(most, counts[width])
		}
	}
	return float64(most) / float64(max(len(rows), 1))
}

// isDelimited must not take a text that merely holds a table for a sheet.
func (p Parser) isDelimited(content []byte) bool {
	const mostTitles = 4
	s := p.newScanner(intake.Start(content, sampleSize))
	if s.delimiter == noDelimiter || s.delimiter == '|' {
		return false
	}
	rows := s.sample()
	header := p.findHeader(rows)
	if header == noHeader || header > mostTitles || header == len(rows)-1 ||
		slices.ContainsFunc(rows[:header], func(r row) bool { return strings.HasPrefix(r.text(0), "#") }) {
		return false
	}
	weight, _ := p.weigh(rows[header])
	return weight >= 2 && len(rows[header].cells) == len(rows[header+1].cells) && evenness(rows[header:]) > 0.8
}

// scanner reads delimited text as people type it, which package csv cannot: it
// either refuses a stray quote, or lets an unclosed one swallow the rows below.
type scanner struct {
	rest      string
	delimiter byte
	line      int
}

// sample gives the first rows that are not empty, up to any error.
func (s scanner) sample() []row {
	const most = 60
	var rows []row
	for s.rest = s.rest[:min(len(s.rest), sampleSize)]; s.rest != "" && len(rows) < most; {
		r, err := s.row()
		if err != nil {
			break
		}
		if len(r.filled()) > 0 {
			rows = append(rows, r)
		}
	}
	return rows
}

func (s *scanner) row() (row, error) {
	const widest = 16384 // As in Excel.
	r := row{line: s.line}
	for len(r.cells) < widest {
		text, length, closed := s.field()
		if !closed {
			return r, fmt.Errorf("line %d: a quoted cell is never closed; the file is cut short, or a quote inside the cell must be doubled", s.line)
		}
		blank := len(text) - len(strings.TrimLeft(text, " \t\n"))
		r.cells = append(r.cells, cell{text: unguard(strings.TrimSpace(text)), line: s.line + strings.Count(text[:blank], "\n")})
		last := length == len(s.rest) || s.rest[length] == '\n'
		length = min(length+1, len(s.rest))
		s.line += strings.Count(s.rest[:length], "\n")
		if s.rest = s.rest[length:]; last {
			return r, nil
		}
	}
	return r, intake.TooLarge(fmt.Errorf("line %d has more than %d columns; remove those that hold no requirements", r.line, widest))
}

// field gives the next cell's text, and its length in the file.
func (s *scanner) field() (text string, length int, closed bool) {
	if body, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); quoted {
		end, strays := s.closingQuote(body)
		if end >= 0 {
			after := strings.TrimLeft(body[end+1:], " ")
			return strings.ReplaceAll(body[:end], `""`, `"`), len(s.rest) - len(after), true
		}
		// In `"Save" is shown`, the quotes are part of the text.
		if !strays {
			return "", 0, false
		}
	}
	for length < len(s.rest) && s.rest[length] != s.delimiter && s.rest[length] != '\n' {
		length++
	}
	return s.rest[:length], length, true
}

// closingQuote gives -1 where none is found, and then whether the first line has
// a quote in mid-text. Pairs of such quotes pass where the cell is on one line.
func (s *scanner) closingQuote(body string) (end int, strays bool) {
	count, firstLine := 0, true
	for i := 0; i < len(body); i++ {
		switch {
		case body[i] == '\n' && count > 0 && firstLine, body[i] == s.delimiter && count%2 == 1 && firstLine:
			return -1, true
		case body[i] == '\n':
			firstLine = false
		case body[i] != '"':
		case count%2 == 0 && strings.HasPrefix(body[i+1:], `"`):
			i++
		default:
			if after := strings.TrimLeft(body[i+1:], " "); count%2 == 0 && (after == "" || after[0] == s.delimiter || after[0] == '\n') {
				return i, false
			}
			if count++; !firstLine {
				return -1, false
			}
		}
	}
	return -1, count > 0
}

// unguard undoes what exporters add to keep a spreadsheet from seeing a formula
// or a number in a text.
func unguard(text string) string {
	if len(text) > len(`=""`) && strings.HasPrefix(text, `="`) && strings.HasSuffix(text, `"`) {
		return text[2 : len(text)-1]
	}
	if len(text) > 1 && text[0] == '\'' && strings.IndexByte("=+-@", text[1]) >= 0 {
		return text[1:]
	}
	return text
}
