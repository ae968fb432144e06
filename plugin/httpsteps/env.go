package httpsteps

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// FromEnv gives the configuration that "qagen run" would take from its variables:
// QAGEN_BASE_URL, QAGEN_TOKEN, QAGEN_OTHER_TOKEN, QAGEN_CREDENTIAL, QAGEN_ENVIRONMENT
// (or else QAGEN_PROFILE), QAGEN_ALLOW_WRITES, QAGEN_ALLOW_DESTRUCTIVE, QAGEN_DRY_RUN,
// QAGEN_KEEP_FAILED, QAGEN_RATE and QAGEN_TIMEOUT.
func FromEnv(getenv func(name string) string) (Config, error) {
	config := Config{BaseURL: getenv("QAGEN_BASE_URL"), Environment: cmp.Or(getenv("QAGEN_ENVIRONMENT"), getenv("QAGEN_PROFILE"))}
	var errs []error
	read := func(name, want string, parse func(text string) bool) {
		if text := strings.TrimSpace(getenv(name)); text != "" && !parse(text) {
			errs = append(errs, fmt.Errorf("%s must be %s", name, want))
		}
	}
	truth := func(target *bool) func(string) bool {
		return func(text string) (valid bool) {
			value, err := strconv.ParseBool(text)
			*target = value
			return err == nil
		}
	}
	read("QAGEN_CREDENTIAL", "SCHEME=SECRET or ROLE/SCHEME=SECRET, one on each line", func(text string) bool {
		credentials, err := ParseCredentials(text)
		config.Credentials = credentials
		return err == nil
	})
	read("QAGEN_ALLOW_WRITES", "true or false", truth(&config.AllowWrites))
	read("QAGEN_DRY_RUN", "true or false", truth(&config.DryRun))
	read("QAGEN_KEEP_FAILED", "true or false", truth(&config.KeepFailed))
	read("QAGEN_RATE", "a number of requests in a second", func(text string) bool {
		rate, err := strconv.ParseFloat(text, 64)
		config.Rate = rate
		return err == nil && rate >= 0 && !math.IsInf(rate, 0)
	})
	read("QAGEN_TIMEOUT", "a positive time with its unit, such as 30s", func(text string) bool {
		config.Timeout, _ = time.ParseDuration(text) // It is 0 after an error.
		return config.Timeout > 0
	})
	for operation := range strings.SplitSeq(getenv("QAGEN_ALLOW_DESTRUCTIVE"), ",") {
		if operation = strings.TrimSpace(operation); operation != "" {
			config.AllowDestructive = append(config.AllowDestructive, operation)
		}
	}
	for _, credential := range []Credential{{Secret: getenv("QAGEN_TOKEN")}, {Role: OtherRole, Secret: getenv("QAGEN_OTHER_TOKEN")}} {
		if credential.Secret != "" {
			config.Credentials = append(config.Credentials, credential)
		}
	}
	return config, errors.Join(errs...)
}

// ParseCredentials reads one SCHEME=SECRET or ROLE/SCHEME=SECRET from each line, since a
// secret may hold a comma. Its error repeats no part of the text, which may be a bare secret.
func ParseCredentials(text string) ([]Credential, error) {
	var credentials []Credential
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		name, secret, _ := strings.Cut(strings.TrimSpace(line), "=")
		if name == "" || strings.Trim(secret, "=") == "" {
			return nil, errors.New("write a credential as SCHEME=SECRET or ROLE/SCHEME=SECRET")
		}
		credential := Credential{Scheme: name, Secret: secret}
		if role, scheme, hasRole := strings.Cut(name, "/"); hasRole {
			credential.Role, credential.Scheme = role, scheme
		}
		credentials = append(credentials, credential)
	}
	return credentials, nil
}
