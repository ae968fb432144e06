package runs

// Edited lists the test files of a run whose code, or the code that they may use, is now another.
func (s Store) Edited(id string) (map[string]bool, error) {
	entry, err := s.recall(id)
	if err != nil {
		return nil, err
	}
	now, edited := readCode(s.dir), map[string]bool{}
	for _, outcome := range entry.Verdicts {
		if outcome.Code != now.of(outcome.File) {
			edited[outcome.File] = true
		}
	}
	return edited, nil
}
