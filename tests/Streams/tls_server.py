"""Serves one TLS client on loopback, and ends the connection as its argument says once its input ends."""

import json
import socket
import ssl
import struct
import sys
import tempfile

context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
with tempfile.NamedTemporaryFile("w") as certificate:
    certificate.write(json.loads(sys.stdin.readline()))
    certificate.flush()
    context.load_cert_chain(certificate.name)

listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
connection = context.wrap_socket(listener.accept()[0], server_side=True)
connection.sendall(b"hello")
sys.stdin.read()
if sys.argv[1] == "reset":
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
else:
    connection.setblocking(False)
    try:
        connection.unwrap()
    except ssl.SSLWantReadError:
        pass  # Our notice of the end is sent, and the client's is not needed.
connection.close()
