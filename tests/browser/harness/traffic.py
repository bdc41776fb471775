"""What a tab sends: to the sidecar, and to the Foundry server on the module's behalf."""

import msgpack

WATCH = """() => {
    window.traffic = [];
    const note = (kind, data) => traffic.push({ kind, bytes: new Blob([JSON.stringify(data)]).size });
    const [store, { socket }] = [CONFIG.practiceStore, game];
    const [submit, emit] = [store.submit.bind(store), socket.emit.bind(socket)];
    store.submit = (operation) => {
        const { action, type, entries, options } = operation;
        // The roll's own card is the game system's doing.
        if (action !== "create" || type !== "ChatMessage") note(type, { action, type, entries, options });
        return submit(operation);
    };
    socket.emit = (...parts) => (note("socket", parts), emit(...parts));
}"""


def watch_foundry(tab):
    """Returns a function that gives the `kind` and `bytes` of all that has been sent since it was last called."""
    tab.evaluate(WATCH)
    return lambda: tab.evaluate("traffic.splice(0)")


def watch_sidecar(tab):
    """Returns the list to which each request's `op` is added, for connections made from now on."""
    ops = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda raw: ops.append(msgpack.unpackb(raw)["op"])))
    return ops
