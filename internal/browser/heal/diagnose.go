package heal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/lazy"
)

// diagnosis is what one failure comes down to, and what might mend it.
type diagnosis struct {
	class      Class
	confidence float64
	cause      string
	evidence   []string
	advice     string
	scene      *scene

	// match is the recorded element under another locator.
	match *record.Match
	// wait mends a slow step.
	wait *wait
	// ifLate is the diagnosis that holds if a longer wait gets the test further.
	ifLate *diagnosis
	// entry is set where someone else may find the recorded element, though the rules did not.
	entry *record.Entry
}

var adviceFor = map[Class]string{
	ProductBug:  "Mend the application. If it is meant to be so, change the test yourself.",
	Data:        "Reset the test's data or renew its credentials, or have it make data of its own.",
	Environment: "Start or install what is missing; 'qagen doctor' checks the set-up.",
	Flaky:       "A patch would prove nothing. 'qagen run --repeat 10' shows how often it fails.",
}

func (h *healer) diagnose(a *attempt) *diagnosis {
	s := h.sceneOf(a)
	d := s.diagnose(suiterun.IsSuiteFailure(a.Scenario))
	d.scene, d.advice = cmp.Or(d.scene, s), cmp.Or(d.advice, adviceFor[d.class])
	if d.ifLate != nil {
		d.ifLate.scene = s
	}
	return d
}

func (s *scene) diagnose(outsideTests bool) *diagnosis {
	// Only the message's head is searched, since a page's text may follow it.
	headline := s.failure.Cause + "\n" + firstLine(s.failure.Detail)
	compares := s.failure.Expected != "" || s.failure.Got != ""
	switch {
	case !compares && unreachable.MatchString(headline):
		return &diagnosis{
			class: Environment, confidence: 0.95, cause: "the server cannot be reached: " + unreachable.FindString(headline),
			evidence: []string{s.failure.Cause}, advice: "Start the application, or check --base-url.",
		}
	case !compares && brokenSetUp.MatchString(headline):
		return &diagnosis{class: Environment, confidence: 0.9, cause: s.failure.Cause}
	case outsideTests:
		return &diagnosis{class: Unknown, cause: s.failure.Cause, advice: "The suite failed outside its tests; 'qagen run' shows the whole error."}
	case s.trace == nil:
		d := s.byMessage()
		d.confidence, d.evidence = d.confidence*0.75, append(d.evidence, "only the error was read, for "+s.blind)
		return d
	}
	faults := s.faults()
	drift := s.byRecord()
	if drift != nil && drift.match != nil && (len(faults) == 0 || s.isUnaffected(drift)) {
		for _, f := range faults {
			drift.evidence = append(drift.evidence, "also new since the test last passed: "+f.text)
		}
		return drift
	}
	if len(faults) > 0 {
		return s.byFaults(faults)
	}
	if earlier := s.byEarlierAction(); earlier != nil {
		return earlier
	}
	d := cmp.Or(drift, s.byMessage())
	if !s.timedOut() {
		return d
	}
	if signs := s.slowness(); len(signs) > 0 {
		return s.late(0.8, signs)
	}
	if s.mayBeTimer(d) {
		d.ifLate = s.late(0.7, []string{"no request was pending, so the page waits on a timer of its own"})
	}
	return d
}

func (s *scene) byFaults(faults []fault) *diagnosis {
	d := &diagnosis{class: faults[0].class, confidence: faults[0].confidence, cause: faults[0].text}
	for _, other := range faults[1:min(len(faults), 4)] {
		d.evidence = append(d.evidence, other.text)
	}
	d.evidence = append(d.evidence, "then "+s.symptom())
	return d
}

// symptom says what the test saw.
func (s *scene) symptom() string {
	what := s.failure.Cause
	switch {
	case s.foundNothing():
		return s.target() + " found nothing"
	case s.failure.Expected == "" && s.failure.Got == "":
		return what
	case s.call != nil && s.call.Selector != "":
		what = s.target() + " is wrong"
	}
	expected, got := s.failure.Expected, s.failure.Got
	if found := pythonExpectation.FindStringSubmatch(expected); found != nil {
		expected, got = `"`+found[1]+`"`, `"`+got+`"`
	}
	return fmt.Sprintf("%s: expected %s, got %s", what, expected, got)
}

var pythonExpectation = lazy.Regexp(`^to (?:have|contain) (?:text|value) '(.*)'$`)

// byMessage goes by the error and the call's log alone.
func (s *scene) byMessage() *diagnosis {
	bug := func(confidence float64, cause string) *diagnosis {
		return &diagnosis{class: ProductBug, confidence: confidence, cause: cause}
	}
	asserts := s.call != nil && s.call.Assertion != nil || strings.Contains(s.failure.Detail, "AssertionError") || s.failure.Expected != ""
	switch {
	case staleData.MatchString(s.failure.Cause+"\n"+s.failure.Got) && !staleData.MatchString(s.failure.Expected) && !s.timedOut():
		return &diagnosis{class: Data, confidence: 0.7, cause: s.symptom()}
	case s.logged("element is not enabled"), s.logged("element is not editable"):
		return bug(0.9, s.target()+" is disabled")
	case s.logged("intercepts pointer events"):
		return bug(0.8, s.target()+" is covered by another element")
	case s.logged("element is not visible"):
		return bug(0.8, s.target()+" is hidden")
	case asserts && !strings.Contains(s.failure.Detail, "element(s) not found") && !strings.Contains(s.failure.Detail, "strict mode violation"):
		return bug(0.85, s.symptom())
	}
	return &diagnosis{class: Unknown, cause: s.failure.Cause, advice: "Nothing points to a locator or to a slow page; 'qagen run' shows the whole error."}
}

// mayBeTimer tells whether a longer wait is worth a trial, though nothing shows the page at work.
// It never is for what should go away, since a message that fades would then pass for none.
func (s *scene) mayBeTimer(d *diagnosis) bool {
	switch {
	case d.class == Data, s.waited() >= leastWait, expectsAbsence(s.call), s.call.Assertion != nil && s.call.Assertion.Not:
		return false
	case s.call.Assertion != nil && !s.foundNothing():
		return s.untouched()
	}
	return !s.logged("element is not enabled") && !s.logged("element is not editable")
}

func (s *scene) late(confidence float64, signs []string) *diagnosis {
	w := s.longerWait()
	cause := fmt.Sprintf("%s needs more than %s", s.step(s.call), seconds(w.from))
	if w.wholeTest {
		cause = fmt.Sprintf("the test needs more than its %s, which ran out at %s", seconds(w.from), s.step(s.call))
	}
	return &diagnosis{class: Timing, confidence: confidence, cause: cause, evidence: signs, wait: &w}
}

// step names a call for a person.
func (s *scene) step(call *trace.Call) string {
	switch {
	case call.Selector != "" && call.Assertion != nil:
		return "the check of " + s.describe(call.Selector)
	case call.Selector != "":
		return call.Method + " on " + s.describe(call.Selector)
	case call.Assertion != nil:
		return "the check of the page's " + strings.TrimPrefix(call.Assertion.Matcher, "to.have.")
	case call.URL != "":
		return call.Method + " " + pathOf(call.URL)
	}
	return "the wait for the page"
}
