package remote

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lists"
	datav1 "github.com/qagen/qagen/internal/service/gen/qagen/data/v1"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/sample"
)

// Data is a [sample.Source] that asks a qagen.data.v1.TestDataService.
type Data struct {
	*client
	calls datav1.TestDataServiceClient
}

// NewData checks the configuration, and does not connect yet.
func NewData(config Config) (*Data, error) {
	c, err := newClient("test-data service", datav1.TestDataServiceName, config)
	if err != nil {
		return nil, err
	}
	return &Data{client: c, calls: datav1.NewTestDataServiceClient(c, c.url, protocol())}, nil
}

// Values makes one call. Package sample holds each value against its limits.
func (d *Data) Values(ctx context.Context, request sample.Request) (values []parse.Value, err error) {
	err = d.call(ctx, func(ctx context.Context) error {
		reply, err := d.calls.GenerateData(ctx, &datav1.GenerateDataRequest{Seed: request.Seed, Needs: lists.Map(request.Needs, needMessage)})
		if err == nil {
			values, err = inOrder(request.Needs, reply.GetValues())
		}
		return err
	})
	return values, err
}

func inOrder(needs []sample.Need, answers []*datav1.Value) ([]parse.Value, error) {
	open := map[string]int{}
	for i, need := range needs {
		open[need.Key] = i
	}
	values := make([]parse.Value, len(needs))
	for _, answer := range answers {
		at, asked := open[answer.GetKey()]
		if !asked {
			return nil, errors.New("its reply has a value whose key is that of no need, or comes twice")
		}
		delete(open, answer.GetKey())
		switch kind := answer.GetKind().(type) {
		case *datav1.Value_Text:
			values[at] = parse.Text(kind.Text)
		case *datav1.Value_Number:
			if math.IsNaN(kind.Number) || math.IsInf(kind.Number, 0) {
				return nil, errors.New("its reply has a number that is not finite")
			}
			values[at] = parse.Number(kind.Number)
		}
	}
	return values, nil
}

func needMessage(need sample.Need) *datav1.Need {
	return &datav1.Need{
		Key: need.Key, Field: valid(need.Field), Type: typeMessage(need.Type), Options: lists.Map(need.Options, valid),
		Alphabet: valid(need.Alphabet), Prefix: valid(need.Prefix), Suffix: valid(need.Suffix),
		First: measureMessage(need.First), Last: measureMessage(need.Last),
		Spans: lists.Map(need.Spans, func(span coverage.Span) *datav1.Span {
			return &datav1.Span{Measure: measureMessage(span.Of), Min: span.Min, Max: span.Max}
		}),
	}
}

func typeMessage(fieldType coverage.FieldType) datav1.FieldType {
	return datav1.FieldType(datav1.FieldType_value[typePrefix+strings.ToUpper(string(fieldType))])
}

// measureMessage gives MEASURE_UPPERCASE_LETTERS for "uppercase letter".
func measureMessage(measure coverage.Measure) datav1.Measure {
	if measure == coverage.Amount {
		return datav1.Measure_MEASURE_AMOUNT
	}
	return datav1.Measure(datav1.Measure_value["MEASURE_"+strings.ToUpper(strings.ReplaceAll(string(measure), " ", "_"))+"S"])
}
