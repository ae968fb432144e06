package pdfengine

import (
	"context"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/qagen/qagen/internal/pdflayout"
)

const (
	// maxPageHandles ends the search for rules in a page that is one big drawing.
	maxPageHandles = 60_000
	maxFormDepth   = 8
	// maxSegments is more than a path has that draws a whole table.
	maxSegments = 4000
	// markSize is the largest bullet or checkbox, and ruleWidth the widest rule.
	markSize, ruleWidth = 14, 4.6
)

// shapeReader collects a page's rules and marks.
type shapeReader struct {
	*pageReader
	result *Page
	used   int
}

func (s *shapeReader) readPage(ctx context.Context, toView matrix) error {
	defer func() { s.handles += s.used }()
	count, err := s.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: s.page})
	if err != nil {
		return err
	}
	for i := 0; i < count.Count && s.used < maxPageHandles && ctx.Err() == nil; i++ {
		object, err := s.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: s.page, Index: i})
		if err != nil {
			return err
		}
		if err := s.readObject(object.PageObject, toView, 0); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *shapeReader) readObject(object references.FPDF_PAGEOBJECT, toView matrix, depth int) error {
	s.used++
	kind, err := s.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil || kind.Type == enums.FPDF_PAGEOBJ_TEXT || kind.Type == enums.FPDF_PAGEOBJ_SHADING {
		return err
	}
	if kind.Type == enums.FPDF_PAGEOBJ_FORM {
		return s.readForm(object, toView, depth)
	}
	bounds, err := s.engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object})
	if err != nil {
		return err
	}
	box := toView.box(bounds.Left, bounds.Top, bounds.Right, bounds.Bottom)
	width, height := box.Right-box.Left, box.Bottom-box.Top
	switch {
	case min(width, height) <= ruleWidth || max(width, height) <= markSize:
		s.result.Shapes = append(s.result.Shapes, box)
	case kind.Type == enums.FPDF_PAGEOBJ_IMAGE:
		s.result.Pictures = true
	default:
		return s.readPath(object, toView)
	}
	return nil
}

func (s *shapeReader) readForm(form references.FPDF_PAGEOBJECT, toView matrix, depth int) error {
	if depth >= maxFormDepth {
		return nil
	}
	own, err := s.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: form})
	if err != nil {
		return err
	}
	count, err := s.engine.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	if err != nil {
		return err
	}
	for i := 0; i < count.Count && s.used < maxPageHandles; i++ {
		object, err := s.engine.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: uint64(i)})
		if err != nil {
			return err
		}
		if err := s.readObject(object.PageObject, matrixOf(own.Matrix).then(toView), depth+1); err != nil {
			return err
		}
	}
	return nil
}

// readPath takes a large path apart: into its straight strokes, or into the
// figures that it fills. A filled frame counts as strokes too.
func (s *shapeReader) readPath(path references.FPDF_PAGEOBJECT, toView matrix) error {
	mode, err := s.engine.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if err != nil {
		return err
	}
	count, err := s.engine.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	if err != nil {
		return err
	}
	const rectangle = 5
	if count.Count > maxSegments || !mode.Stroke && count.Count <= rectangle {
		s.result.Pictures = s.result.Pictures || count.Count > rectangle
		return nil
	}
	own, err := s.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: path})
	if err != nil {
		return err
	}
	toView = matrixOf(own.Matrix).then(toView)
	var previous pdflayout.Box
	for i := range count.Count {
		point, kind, err := s.segment(path, i, toView)
		if err != nil {
			return err
		}
		edge := pdflayout.Box{
			Left: min(previous.Left, point.Left), Top: min(previous.Top, point.Top),
			Right: max(previous.Left, point.Left), Bottom: max(previous.Top, point.Top),
		}
		if kind == enums.FPDF_SEGMENT_LINETO && min(edge.Right-edge.Left, edge.Bottom-edge.Top) <= 1 {
			s.result.Shapes = append(s.result.Shapes, edge)
		} else if kind != enums.FPDF_SEGMENT_MOVETO {
			s.result.Pictures = true
		}
		previous = point
	}
	return nil
}

// segment gives the point that a segment ends at, as a box of no size.
func (s *shapeReader) segment(path references.FPDF_PAGEOBJECT, index int, toView matrix) (pdflayout.Box, enums.FPDF_SEGMENT, error) {
	s.used++
	segment, err := s.engine.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: index})
	if err != nil {
		return pdflayout.Box{}, 0, err
	}
	point, err := s.engine.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment.PathSegment})
	if err != nil {
		return pdflayout.Box{}, 0, err
	}
	kind, err := s.engine.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: segment.PathSegment})
	if err != nil {
		return pdflayout.Box{}, 0, err
	}
	return toView.box(point.X, point.Y, point.X, point.Y), kind.Type, nil
}
