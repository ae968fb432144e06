package coverage

import (
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// pagingChecks tries "shows 20 orders per page" with a full page, and with one more.
func (t *task) pagingChecks(s *statement, part string, setup []parse.Step) []check {
	paging, found := sentence.ReadPaging(part)
	if !found || slices.ContainsFunc(s.limits, func(l limit) bool { return l.part == part }) {
		return nil
	}
	size := strconv.Itoa(paging.Size)
	side := func(count int, results ...string) check {
		state, probe := english.Join("there are", strconv.Itoa(count), paging.Things), float64(count)
		c := example(state, inOrder(setup, given(state), then(results...)), paging.Words)
		c.Technique, c.Kind, c.Probe, c.main = ByBoundary, Boundary, &probe, count > paging.Size
		c.row.Inputs, c.row.outcome, c.row.follows = blankCells(Blank{paging.Things, parse.Number(probe)}), "there is a second page", c.main
		return c
	}
	return []check{
		side(paging.Size, english.Join("all", size, paging.Things, "are on one page")),
		side(paging.Size+1, t.present(part), english.Join("the first page has", size, paging.Things+", and the second has 1")),
	}
}
