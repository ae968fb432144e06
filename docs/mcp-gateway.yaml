# qagen's entry for Docker's MCP gateway. It runs "qagen mcp" on one project folder, with no network.
# The gateway reads entries only from its own folder, and mounts a folder for writing only if you list it:
#
#   cp docs/mcp-gateway.yaml ~/.docker/mcp/catalogs/qagen.yaml
#   docker mcp profile create --name testing --server file://qagen.yaml
#   docker mcp profile config testing --set qagen.project=/path/to/project --set qagen.user="$(id -u):$(id -g)"
#   MCP_GATEWAY_DOCKER_BIND_ALLOW_WRITABLE_PATHS=/path/to/project docker mcp gateway run --profile testing
name: qagen
type: server
title: qagen
description: Computes what requirements oblige you to test, and writes, verifies and checks the scenarios.
image: qagen:latest
command: [mcp, --root, /project, --data, /tmp/qagen]
volumes: ["{{qagen.project}}:/project"]
user: "{{qagen.user}}"
longLived: true
disableNetwork: true
config:
  - name: qagen
    description: The project that qagen works on.
    type: object
    properties:
      project:
        type: string
        description: The absolute path of its folder.
      user:
        type: string
        description: The owner of that folder as UID:GID, so that qagen can write features there.
    required: [project, user]
