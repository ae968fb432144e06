package coder

import "github.com/qagen/qagen/plugin"

type Options struct{}

func Wrap(emitter plugin.Emitter, _ Options) plugin.Emitter { return emitter }
