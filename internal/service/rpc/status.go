package rpc

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/qagen/qagen/internal/service/fault"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
)

// maxMessage keeps a status within the 8 KiB that many clients allow for all trailers,
// where the message stands three times: percent-encoded, and in base64 among the details.
const maxMessage = 1000

// WriteError refuses a request in its own protocol, for what stands in front of the handler.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	_ = connect.NewErrorWriter().Write(w, r, status(fault.Of(err))) // This fails only where the caller has gone.
}

func status(known *fault.Error) *connect.Error {
	message := known.Error()
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	failure := connect.NewError(codeOf(known.Code), errors.New(valid(message)))
	detail := &qagenv1.Fault{Code: string(known.Code), Field: valid(known.Field)}
	if known.RetryAfter > 0 {
		detail.RetryAfter = durationpb.New(known.RetryAfter)
		failure.Meta().Set("Retry-After", known.RetrySeconds())
	}
	if encoded, err := connect.NewErrorDetail(detail); err == nil {
		failure.AddDetail(encoded)
	}
	return failure
}

func codeOf(code fault.Code) connect.Code {
	switch code {
	case fault.Invalid, fault.Unusable:
		return connect.CodeInvalidArgument
	case fault.Unauthenticated:
		return connect.CodeUnauthenticated
	case fault.Forbidden:
		return connect.CodePermissionDenied
	case fault.NotFound:
		return connect.CodeNotFound
	case fault.Conflict:
		return connect.CodeFailedPrecondition
	case fault.TooLarge, fault.Busy:
		return connect.CodeResourceExhausted
	case fault.Cancelled:
		return connect.CodeCanceled
	case fault.Unavailable:
		return connect.CodeUnavailable
	case fault.Timeout:
		return connect.CodeDeadlineExceeded
	default:
		return connect.CodeInternal
	}
}

// protoField gives a field of package service its path in a request's message. It leaves
// such a path as it is.
func protoField(request proto.Message, field string) string {
	end := strings.IndexAny(field+".", ".[")
	head, rest := field[:end], field[end:]
	switch head {
	case "id":
		if _, generates := request.(*qagenv1.GenerateTestCasesRequest); generates {
			return "request_id"
		}
	case "text":
		if in, found := request.(withInput); found && in.GetApi() != nil {
			return "api.content"
		}
	case "paths", "tags", "operations":
		return "api.filter." + field
	case "level", "kinds", "strength", "format", "type", "lang", "answers", "confirmed":
		return "generation." + field
	case "cases":
		return "test_cases" + strings.NewReplacer("].project", "].storage.project", "].fate", "].storage.fate").Replace(rest)
	case "features":
		return head + strings.Replace(rest, "].name", "].path", 1)
	}
	renamed := map[string]string{
		"max": "generation.max_cases", "testData": "test_data.placement", "seed": "test_data.seed", "limit": "page_size", "cursor": "page_token",
	}
	return cmp.Or(renamed[field], field)
}
