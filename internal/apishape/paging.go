package apishape

import (
	"slices"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/parse"
)

// Paging holds the query parameters by which a list is read in parts. Each may be nil.
type Paging struct {
	Size, Offset, Page, Cursor *parse.Parameter
}

var (
	sizeNames   = Of("limit perpage pagesize size take maxresults top pagelimit maxitems itemsperpage maxpagesize count first max")
	offsetNames = Of("offset skip start startindex startat pageoffset")
	pageNames   = Of("page pagenumber pagenum pageno pageindex")
	cursorNames = Of("cursor after pagetoken nexttoken nextpagetoken startingafter continuationtoken marker next nextcursor pagecursor pageafter startcursor afterid continue")
	// NextNames are the fields of a response that lead to the next page.
	NextNames = Of("next nextcursor nextpagetoken nexttoken cursor continuationtoken nextpage nextpageuri nextpageurl nexturl nextlink endcursor after nextmarker")
	// TotalNames are the fields and headers that count the items of all pages.
	TotalNames = Of("total totalcount totalitems totalelements totalresults totalrecords totalsize xtotalcount xtotal")
)

// PagingOf finds the paging parameters of an operation by their names and types.
func PagingOf(set *apischema.Set, operation *parse.Operation) Paging {
	find := func(names Vocabulary, fits func(*apischema.Flat) bool) *parse.Parameter {
		at := slices.IndexFunc(operation.Parameters, func(p parse.Parameter) bool {
			return p.In == "query" && names[Key(p.Name)] && fits(set.Flat(p.Schema))
		})
		if at < 0 {
			return nil
		}
		return &operation.Parameters[at]
	}
	counts := func(f *apischema.Flat) bool { return f.IsNumeric() && (f.Maximum == nil || f.Maximum.Value > 1) }
	opaque := func(f *apischema.Flat) bool { return f.Format != "date" && f.Format != "date-time" }
	return Paging{find(sizeNames, counts), find(offsetNames, counts), find(pageNames, counts), find(cursorNames, opaque)}
}

// Has tells whether a parameter is one of them.
func (p Paging) Has(parameter *parse.Parameter) bool {
	return parameter != nil && slices.Contains([]*parse.Parameter{p.Size, p.Offset, p.Page, p.Cursor}, parameter)
}

// FirstPage gives the number of the first page, which is 0 in some frameworks.
func FirstPage(set *apischema.Set, page *parse.Parameter) int {
	f := set.Flat(page.Schema)
	if f.Default != nil && f.Default.String() == "0" || f.Default == nil && f.Minimum != nil && f.Minimum.Value == 0 && !f.Minimum.Exclusive {
		return 0
	}
	return 1
}
