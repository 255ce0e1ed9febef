"""Drop a file on a window as a file manager does: by the XDND protocol."""

from contextlib import closing
from importlib.util import find_spec

from tests.desktop import wait_for
from tests.support import require

VERSION = 5


def drop(app, path):
    require(find_spec("Xlib"), "python-xlib")
    from Xlib import X, display
    from Xlib.protocol import event

    with closing(display.Display(app.display)) as server:
        atom = server.intern_atom
        source = server.screen().root.create_window(0, 0, 1, 1, 0, 0)
        target = server.create_resource_object("window", int(app.id))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for name, data in {
            "XdndEnter": [VERSION << 24, atom("text/uri-list"), 0, 0],
            "XdndPosition": [0, 50 << 16 | 50, 0, atom("XdndActionCopy")],
            "XdndDrop": [0, X.CurrentTime, 0, 0],
        }.items():
            message = event.ClientMessage(
                window=target,
                client_type=atom(name),
                data=(32, [source.id, *data]),
            )
            target.send_event(message)
        server.flush()

        def asked():
            news = server.next_event() if server.pending_events() else None
            return news if news and news.type == X.SelectionRequest else None

        request = wait_for(asked, "the window to take the drop")
        uri = f"{path.as_uri()}\r\n".encode()
        request.requestor.change_property(
            request.property, request.target, 8, uri
        )
        fields = ("time", "requestor", "selection", "target", "property")
        answer = {field: getattr(request, field) for field in fields}
        request.requestor.send_event(event.SelectionNotify(**answer))
        server.sync()
