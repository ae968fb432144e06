package httpsteps

import (
	"context"
	"fmt"
	"net/http"
	"slices"
)

// cleanUp deletes instances, the latest first, and counts those that stay.
func (s *Steps) cleanUp(ctx context.Context, instances []*instance) {
	stays := map[*instance]string{}
	for _, i := range slices.Backward(instances) {
		own := &Scenario{run: s, api: i.api, filler: newFiller()}
		switch {
		case i.deleted:
		case i.remove == nil:
			if stays[i] = "which no operation deletes"; i.cancel != nil {
				_, _ = own.call(ctx, i, i.cancel) // It may be past cancelling, and stays either way.
			}
		default:
			switch e, err := own.call(ctx, i, i.remove); {
			case err != nil:
				stays[i] = fmt.Sprintf("for which %s could not be sent", i.remove.operation)
			case e.succeeded() || e.status == http.StatusNotFound || e.status == http.StatusGone:
				i.deleted = true
			default:
				stays[i] = fmt.Sprintf("for which %s answered %d", e.operation, e.status)
			}
		}
	}
	for i, reason := range stays {
		if !i.isGone() {
			s.leave(i, reason)
		}
	}
}

// isGone takes it that what is deleted takes along all under its path.
func (i *instance) isGone() bool {
	return i.deleted || slices.ContainsFunc(i.containers, (*instance).isGone)
}

func (s *Steps) leave(i *instance, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !i.deleted {
		s.leftovers[fmt.Sprintf("%q, %s", i.name, reason)]++
	}
}
