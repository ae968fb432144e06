package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/llm"
)

// A status alone seldom tells the cause. These match an error's labels and message,
// as lower-case words with one space between them.
var (
	saysNoCredit = anyOf("insufficient (quota|balance|credits?)", "billing (error|hard limit|not active)", "credit balance",
		"(available|any|prepayment) credits", "spend(ing)? (limit|cap)", "api usage limits?", "quota exceeded .* limit 0")
	saysFiltered = anyOf("content filter(ing)?", "content (policy violation|management policy)", "violat(es|ing our) usage")
	saysBadKey   = anyOf("api key (invalid|not valid|expired)", "(incorrect|invalid) (x )?api key", "authentication error")
	saysTooLong  = anyOf("context (length|size|window|limit)", "(prompt|input) is too (long|large)", "maximum prompt length",
		"input token count .*exceeds", "request too large", "max tokens per request")
	saysNoModel = anyOf("models? (\\S+ ){0,10}not (found|exist)", "deploymentnotfound", "(invalid|unknown|not a valid) model",
		"unexpected model name", "does not support chat", "model (\\S+ ){0,10}decommissioned")
	saysModel       = anyOf("models?")
	saysNoRoute     = anyOf("unexpected endpoint", "api version (is )?not supported", "unsupported api version")
	saysBadRegion   = anyOf("location is not supported", "unsupported country", "not available in your country")
	saysRateLimit   = anyOf("rate limit(ed)?")
	saysTemperature = anyOf("temperature")
	saysUnsupported = anyOf("not (support|supported|allowed|permitted)", "unsupported", "deprecated", "unknown", "unrecognized", "only")
	saysSchema      = anyOf("(response|output) ?(config )?format", "output config", "(response)?(json)?schemas?",
		"structured outputs?", "json mode", "grammar")
)

func anyOf(phrases ...string) func(string) bool {
	return lazy.Regexp(`\b(` + strings.Join(phrases, "|") + `)\b`).MatchString
}

// filtered is a request that a content filter stopped.
type filtered struct{ error }

func (f filtered) Unwrap() error { return f.error }

// failure reads a response that is not an answer.
func (c call) failure(address *url.URL, response *http.Response, body complaint) error {
	secrets := c.secrets(address)
	// The page for an unknown route tends to quote the path, which may say "models".
	said := secrets.withoutEchoes(body.labels + " " + strings.ReplaceAll(body.message, address.Path, " "))
	status := response.StatusCode
	if status < http.StatusMultipleChoices && body.status >= http.StatusBadRequest && body.status < 600 {
		status = body.status
	}

	failure := &llm.Error{Status: response.StatusCode}
	isFiltered := status < http.StatusInternalServerError && saysFiltered(said)
	if isFiltered {
		failure.Kind, failure.Message = llm.Rejected, "a content filter stopped the request"
	} else {
		failure.Kind, failure.Message = c.diagnose(status, said, body)
	}
	if failure.Kind == llm.RateLimited || failure.Kind == llm.Unavailable {
		failure.RetryAfter = cmp.Or(retryAfter(response.Header), body.retryDelay)
	}
	if isCode(body.code) && secrets.allow(body.code) {
		failure.Message += " [" + body.code + "]"
	}
	// A message about a key may show a few of its characters, too few to recognize.
	if message := strings.TrimSpace(body.message); body.isJSON && failure.Kind != llm.BadSetting && secrets.allow(message) {
		failure.Message += fmt.Sprintf("; the server said %q", message)
	}
	if isFiltered {
		return filtered{failure}
	}
	return failure
}

var isCode = lazy.Regexp(`^[A-Za-z][\w.-]{0,59}$`).MatchString

// diagnose goes from the surest sign to the weakest.
func (c call) diagnose(status int, said string, body complaint) (llm.ErrorKind, string) {
	serverFault := status >= http.StatusInternalServerError
	// Local servers give a 500 for some requests that can never succeed.
	mayBeOurFault := !serverFault || status <= http.StatusNotImplemented
	notFound := status == http.StatusNotFound
	switch {
	case status/100 == 3:
		return llm.BadSetting, "the server redirects the call, which is not followed; check " + c.server.URL.Name
	case status == http.StatusPaymentRequired, !serverFault && (body.dailyQuota || saysNoCredit(said)):
		return llm.NoCredit, "the account's quota or credit is spent"
	case !serverFault && saysBadRegion(said):
		return llm.BadSetting, "the vendor does not serve this region with this key; check " + c.server.Key.Name
	case status == http.StatusUnauthorized, !serverFault && saysBadKey(said):
		return llm.BadSetting, c.keyAdvice()
	case status == http.StatusRequestEntityTooLarge, mayBeOurFault && body.isJSON && saysTooLong(said):
		return llm.TooLong, "the request is too long for the model"
	case status == http.StatusTooManyRequests, status/100 == 2 && saysRateLimit(said):
		return llm.RateLimited, "the rate limit was reached"
	case mayBeOurFault && body.isJSON && c.temperature && saysTemperature(said) && saysUnsupported(said):
		return llm.NoTemperature, "the model takes no temperature"
	case !serverFault && body.isJSON && (saysNoModel(said) || notFound && saysModel(said)):
		return llm.UnknownModel, fmt.Sprintf("the server has no model %q for this call; check the model's name%s", c.model, c.server.ModelAdvice)
	case status == http.StatusForbidden:
		return llm.BadSetting, c.keyAdvice()
	case mayBeOurFault && body.isJSON && c.schema && saysSchema(said):
		return llm.NoSchema, "the model does not take this schema as structured output"
	case notFound, status == http.StatusMethodNotAllowed, !serverFault && saysNoRoute(said):
		return llm.BadSetting, "the address does not serve this API; check " + c.server.URL.Name
	case status == http.StatusNotImplemented:
		return llm.Rejected, "the server does not offer this call"
	case serverFault, status/100 == 2, status == http.StatusRequestTimeout, status == http.StatusConflict:
		return llm.Unavailable, "the server failed"
	}
	return llm.Rejected, "the request was rejected"
}

func (c call) keyAdvice() string {
	if c.server.Key.trimmed() == "" {
		return "the server wants a key; set " + c.server.Key.Name
	}
	return "the key was refused; check " + c.server.Key.Name
}
