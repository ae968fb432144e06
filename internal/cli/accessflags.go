package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/service/auth"
	"github.com/qagen/qagen/internal/service/server"
)

const defaultAddr = "127.0.0.1:8083"

// accessSettings are the targets of the flags that say where the service listens, and to whom.
type accessSettings struct {
	network  server.Network
	keysFile string
	grace    time.Duration
}

func (s *accessSettings) addAddrFlag(command *cobra.Command, usage string) {
	command.Flags().StringVar(&s.network.Addr, "addr", defaultAddr, usage)
}

func (s *accessSettings) addKeysFlag(command *cobra.Command, usage string) {
	command.Flags().StringVar(&s.keysFile, "keys", "", usage)
	markFile(command, "keys")
}

func (s *accessSettings) addCertFlag(command *cobra.Command, usage string) {
	command.Flags().StringVar(&s.network.CertFile, "tls-cert", "", usage)
	_ = command.MarkFlagFilename("tls-cert") // This fails only for a missing flag.
}

// addFlags leaves the addresses to the command.
func (s *accessSettings) addFlags(command *cobra.Command) {
	n, flags := &s.network, command.Flags()
	flags.StringVar(&n.APIKey, "api-key", "", "accept this `secret` as a bearer token, with all scopes; QAGEN_API_KEY keeps it out of the process list")
	s.addKeysFlag(command, "accept the API keys whose hashes are in this `file`; see \"qagen key\"")
	flags.StringVar(&n.JWT.Secret, "jwt-secret", "", "accept JWTs that are signed with this `secret`; prefer QAGEN_JWT_SECRET")
	flags.StringVar(&n.JWT.KeysURL, "jwks-url", "", "accept JWTs that are signed with the keys at this `URL`")
	flags.StringVar(&n.JWT.Issuer, "jwt-issuer", "", "the `issuer` (iss) that a JWT must have")
	flags.StringVar(&n.JWT.Audience, "jwt-audience", "", "the `audience` (aud) that a JWT must have")
	flags.StringSliceVar(&n.JWT.Algorithms, "jwt-algorithm", nil, "the `algorithm` that a JWT must have (default HS256 for a secret, RS256 for a JWKS); can be repeated")

	flags.StringSliceVar(&n.Hosts, "public-host", nil, "also answer to this `name` in the Host header; can be repeated")
	flags.StringSliceVar(&n.Origins, "allow-origin", nil, "let web pages of this `origin` call the service; can be repeated")
	s.addCertFlag(command, "serve TLS with the certificates in this PEM `file`")
	flags.StringVar(&n.KeyFile, "tls-key", "", "the PEM `file` with the key of --tls-cert")
	_ = command.MarkFlagFilename("tls-key") // This fails only for a missing flag.
	flags.BoolVar(&n.TLSProxy, "tls-proxy", false, "declare that all requests come through a proxy that ends TLS and sets X-Forwarded-For")
	flags.BoolVar(&n.Production, "production", false, "refuse to start without authentication, or without TLS or --tls-proxy")
	flags.Var(&checked{kind: "int", set: func(text string) error {
		limit, err := strconv.Atoi(text)
		if n.RateLimit = &limit; err != nil || limit < 0 {
			return errors.New("rate-limit must be a whole number of requests in a minute, or 0 for no limit")
		}
		return nil
	}}, "rate-limit", fmt.Sprintf("allow each caller this many requests in a minute; 0 is no limit (default %d, and none on loopback)", server.DefaultRateLimit))
	s.grace = 8 * time.Second // Docker kills a container after 10.
	addDuration(command, &s.grace, "shutdown-timeout", "when told to stop, give running jobs and requests this long (default 8s)")
}

// readKeys adds the keys of the file to the settings.
func (s *accessSettings) readKeys() error {
	if s.keysFile == "" {
		return nil
	}
	content, err := bounded.Settings.ReadFile(s.keysFile)
	if err != nil {
		return fmt.Errorf(`--keys: %w; "qagen key NAME --keys FILE" makes such a file`, err)
	}
	if s.network.Keys, err = auth.ReadKeys(content); err != nil {
		return fmt.Errorf("%s: %w", s.keysFile, err)
	}
	return nil
}
