"""The websocket server: protocol, pairing, connections and static files."""
