package cli

type routeSettings struct{}
