"""Gets the resources that one test names, and sends its requests with them filled in."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from . import guards, placeholders, values
from .exchange import Exchange
from .fixtures import Resource
from .instance import Instance, Scope
from .request import Request
from .service import READ_ONLY, Service
from .values import Json
from .verdicts import Blocked, Skip, unknown

Change = Callable[[Request], Request]

_MOST_TRIES = 3
_DEEPEST = 16


class Supply:
    def __init__(self, service: Service, expects_refusal: bool = False) -> None:
        self.service = service
        self.role = ""
        self.named: Scope = {}
        self.made: list[Instance] = []
        """Need cleaning up."""
        self.spares: list[Instance] = []
        """Those of `made` that the test before left untouched, and that are not in use."""
        self._expects_refusal = expects_refusal
        self._may_write = service.run.settings.may_write
        self._filler = placeholders.Filler()
        self._reading: list[Instance] = []
        self._sharing = False

    def send(
        self, scope: Scope, request: Request, change: Change | None = None
    ) -> Exchange:
        """The overrides of the fixtures come first, and then the change."""
        written = guards.overridden(self.service, request)
        if change:
            written = change(written)
        # A short random value may happen to be taken.
        tries = 1 if change and self._expects_refusal else _MOST_TRIES
        while True:
            filled = replace(written, inputs=self.fill(scope, written.inputs))
            guards.protect_others(self.service, scope, written)
            exchange = self.service.exchange(filled, written)
            tries -= 1
            if (
                exchange.status != 409
                or not tries
                or not placeholders.is_random(written.inputs)
            ):
                return exchange

    def call(self, instance: Instance, name: str) -> Exchange:
        """Makes one of an instance's own calls, as the user who created it."""
        role = instance.origin.request.role if instance.origin else self.role
        return self.send(
            instance.scope(), replace(instance.resource.calls[name], role=role)
        )

    def fill(self, scope: Scope, value: Json) -> Json:
        def lookup(name: str, path: list[str]) -> Json:
            if name.startswith("new ") and name not in self.service.fixtures.resources:
                return self.field_of(
                    self._another(scope, name.removeprefix("new ")), path
                )
            return self.field_of(self.get(scope, name), path)

        return self._filler.fill(value, lookup)

    def field_of(self, instance: Instance, path: list[str]) -> Json:
        """Reads the instance where its creation did not show the field."""
        if (known := values.get(instance.record, *path)) is not None:
            return known
        name, key = values.join_path(path), instance.resource.key
        readable = "read" in instance.resource.calls and values.has(
            instance.record, *key
        )
        if readable and path != key and instance not in self._reading:
            self._reading.append(instance)
            try:
                read = self.call(instance, "read")
            finally:
                self._reading.pop()
            entity, _ = read.entity()
            if read.succeeded and values.has(entity, *path):
                return values.get(entity, *path)
            if name == "etag" and read.headers.get("ETag"):
                return read.headers["ETag"]
        if instance.origin is None:
            raise Skip(
                f'the "{instance.kind}" that was pinned or listed has no "{name}"; pin one that has in fixtures.yaml'
            )
        cause = f'{instance.origin.operation} gave no "{name}" for the new "{instance.kind}"'
        raise instance.origin.blocked(cause, "a response that identifies it")

    def resource(self, kind: str) -> Resource:
        known = self.service.fixtures.resources
        if kind not in known:
            raise Blocked("fixtures.yaml: " + unknown("resource", kind, known))
        return known[kind]

    def get(self, scope: Scope, name: str) -> Instance:
        """Gives the instance of a name, and gets one that will do if there is none yet."""
        if instance := scope.get(name):
            return instance
        if name in scope:
            raise Blocked(f'fixtures.yaml: a "{name}" is needed to create a "{name}"')
        resource = self.resource(name)
        return _bind(
            scope, name, lambda: self._pinned(resource) or self._obtain(scope, resource)
        )

    def make(self, kind: str, name: str, changes: Mapping[str, Json]) -> None:
        """Creates an instance under a name.

        A further one shares the parents in its path and those that the changes name. It
        gets others of its own, since a service may allow each of them only one.
        """
        resource, is_further = self.resource(kind), name != kind or bool(changes)
        creation = resource.calls.get("create")
        if creation is None and not is_further:
            self.get(self.named, name)
            return
        if creation is None:
            raise Skip(
                f'it needs a new "{kind}", and fixtures.yaml has no call to create one'
            )
        if not self._may_write:
            raise Skip(READ_ONLY)
        shared = creation.path_resources() + placeholders.resources(dict(changes))
        for parent in shared:
            self.get(self.named, parent)
        if is_further:
            self.spares = []  # It must differ from all others, and so must its parents.
        scope = self.named
        if name != kind or self.named.get(kind):
            own = {*placeholders.resources(creation.inputs), *resource.needs} - set(
                shared
            )
            scope = {
                known: held for known, held in self.named.items() if known not in own
            }
        self.named[name] = self._create(scope, resource, changes)

    def register(
        self, scope: Scope, resource: Resource, creation: Exchange
    ) -> Instance:
        instance = Instance.created(resource, creation, scope)
        if instance.owned:
            self.made.append(instance)
        return instance

    def _obtain(self, scope: Scope, resource: Resource) -> Instance:
        if "create" not in resource.calls or not self._may_write:
            return self._find(scope, resource)
        if self._is_shared(resource):
            return self._share(scope, resource)
        return self._create(scope, resource, {})

    def _another(self, scope: Scope, kind: str) -> Instance:
        resource = self.resource(kind)
        if "create" not in resource.calls or not self._may_write:
            return self.get(scope, kind)
        self.spares = []
        return self._create({**scope, kind: None}, resource, {})

    def _pinned(self, resource: Resource) -> Instance | None:
        for environment in self.service.run.settings.environment, "default":
            pins = self.service.fixtures.pinned.get(environment, {})
            if resource.name in pins:
                return Instance(resource, pins[resource.name])
        return None

    def _is_shared(self, resource: Resource | None, depth: int = 0) -> bool:
        """One instance serves the whole run where nothing would remove a second."""
        if resource is None or "create" not in resource.calls or self._pinned(resource):
            return resource is not None
        if "delete" in resource.calls or not resource.key or depth == _DEEPEST:
            return False
        containers = map(
            self.service.fixtures.resources.get,
            resource.calls["create"].path_resources(),
        )
        return all(self._is_shared(container, depth + 1) for container in containers)

    def _share(self, scope: Scope, resource: Resource) -> Instance:
        shared, key = self.service.shared, (self.role, resource.name)
        if key not in shared:
            before = self.made, self._sharing
            self.made, self._sharing = self.service.lasting, True
            try:
                unfinished: Scope = {
                    name: None for name, held in scope.items() if held is None
                }
                shared[key] = self._create(unfinished, resource, {})
            finally:
                self.made, self._sharing = before
        return shared[key]

    def _find(self, scope: Scope, resource: Resource) -> Instance:
        """Takes the first item of a list, which is someone else's."""
        if listing := resource.calls.get("list"):
            page = self.send(scope, replace(listing, role=self.role))
            page.require_set_up()
            if page.items():
                instance = Instance(resource, page.items()[0])
                instance.adopt(scope, listing)
                return instance
        remedy = (
            ", or let the run create one with QAGEN_ALLOW_WRITES=1"
            if "create" in resource.calls
            else ""
        )
        raise Skip(
            f'it needs an existing "{resource.name}"; pin one in fixtures.yaml{remedy}'
        )

    def _create(
        self, scope: Scope, resource: Resource, changes: Mapping[str, Json]
    ) -> Instance:
        """A plain call that was refused is not made again."""
        refusals, call = self.service.refusals, f"set-up {resource.name}"
        if not changes and call in refusals:
            refusals[call].require_set_up()
        reusable = not changes and not self._sharing and not scope.get(resource.name)
        if reusable and (spare := self._reuse(scope, resource)):
            return spare
        for name in resource.needs:
            self._meet_need(scope, self.resource(name))
        creation = self.send(
            scope,
            replace(resource.calls["create"], role=self.role),
            lambda request: request.changed(changes),
        )
        is_further = bool(changes) or any(
            i.resource is resource and not i.deleted for i in self.made
        )
        if creation.is_declared_conflict and is_further:
            raise creation.conflict(f'a further "{resource.name}"')
        if (
            not creation.succeeded
            and not is_further
            and creation.status not in {409, 429}
        ):
            refusals[call] = creation
        creation.require_set_up()
        instance = self.register(scope, resource, creation)
        instance.plain = not changes
        return instance

    def _meet_need(self, scope: Scope, needed: Resource) -> None:
        if needed.name in scope or "create" not in needed.calls:
            self.get(scope, needed.name)
        else:
            _bind(scope, needed.name, lambda: self._create(scope, needed, {}))

    def _reuse(self, scope: Scope, resource: Resource) -> Instance | None:
        """Gives a spare instance that fits the test's others."""
        for spare in self.spares:
            if (
                spare.resource is resource
                and spare.origin
                and spare.origin.request.role == self.role
            ):
                own = spare.scope()
                if any(
                    held and own.get(name, held) is not held
                    for name, held in scope.items()
                ):
                    return None
                scope.update(
                    {
                        name: parent
                        for name, parent in own.items()
                        if parent is not spare
                    }
                )
                self.spares = [
                    other for other in self.spares if own.get(other.kind) is not other
                ]
                return spare
        return None


def _bind(scope: Scope, name: str, obtain: Callable[[], Instance]) -> Instance:
    """Marks the name meanwhile, which shows up a resource that needs itself."""
    scope[name] = None
    try:
        instance = obtain()
    finally:
        del scope[name]
    scope[name] = instance
    return instance
