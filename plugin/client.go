package plugin

import (
	"cmp"
	"maps"
	"slices"

	"github.com/qagen/qagen/llm"
)

// NewClient builds a client that has the registry's providers besides the configuration's
// own. A model without a name gets its provider's default. It calls no model.
func (r Registry) NewClient(models llm.Config) (*llm.Client, error) {
	providers, defaults := map[string]llm.Provider{}, map[string]string{}
	for _, p := range r.Providers {
		providers[p.Name], defaults[p.Name] = p.Provider, p.DefaultModel
	}
	maps.Copy(providers, models.Providers)
	named := func(route llm.Route) llm.Route {
		route.Models = slices.Clone(route.Models)
		for i, model := range route.Models {
			route.Models[i].Name = cmp.Or(model.Name, defaults[model.Provider])
		}
		return route
	}
	models.Providers, models.Default, models.Routes = providers, named(models.Default), maps.Clone(models.Routes)
	for task, route := range models.Routes {
		if task != llm.Embed { // A default model writes; it does not embed.
			models.Routes[task] = named(route)
		}
	}
	return llm.New(models)
}
