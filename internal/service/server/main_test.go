package server_test

import (
	"testing"

	"github.com/qagen/qagen/internal/leaktest"
)

func TestMain(m *testing.M) { leaktest.Main(m) }
