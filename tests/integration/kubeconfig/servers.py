"""What stands between a client and the real API server: TLS fronts and proxies, all on loopback."""

import base64
import select
import socket
import socketserver
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import urllib3


class Server(socketserver.ThreadingTCPServer):
    """Serves from a thread, and adds a line to `seen` for each thing that it is asked."""

    daemon_threads = True

    def __init__(self, handler, seen, tls=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.seen, self.tls, self.port = seen, tls, self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def finish_request(self, request, address):
        # Clients hang up, as when they do not trust the certificate.
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) if self.tls else request as stream:
            super().finish_request(stream, address)

    def close(self):
        self.shutdown()
        self.server_close()


def server_tls(folder, certificate, *chain):
    (file := folder / "server.pem").write_text("".join(each.pem for each in (certificate, *chain)) + certificate.key)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def answer(self, status, body=b"", content_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def front(api, name, prefix="", passwords=None):
    """Passes requests under `prefix` to the API server. It exchanges the given user:password pairs for tokens."""
    pool = urllib3.PoolManager(ca_certs=str(api.ca_file), retries=False)

    class Front(Handler):
        def do_GET(self):
            self.server.seen.append(name)
            body, path = self.body(), urlsplit(self.path)._replace(scheme="", netloc="").geturl()
            if not path.startswith(f"{prefix}/api"):
                return self.answer(404)
            headers = urllib3.HTTPHeaderDict(self.headers.items())
            scheme, _, secret = headers.get("Authorization", "").partition(" ")
            if scheme == "Basic":
                headers["Authorization"] = f"Bearer {passwords[base64.b64decode(secret).decode()]}"
            elif not scheme and passwords and "" in passwords:
                headers["Authorization"] = f"Bearer {passwords['']}"
            if headers.pop("Accept-Encoding", "identity") == "identity":
                self.server.seen.append("uncompressed")
            reply = pool.request(self.command, api.server + path.removeprefix(prefix), body=body, headers=headers)
            return self.answer(reply.status, reply.data, reply.headers["Content-Type"])

        do_POST = do_PATCH = do_GET

    return Front


def _relay(client, port, first=b""):
    """Whatever name was asked for, the port is one of this machine's."""
    with socket.create_connection(("127.0.0.1", port)) as server:
        server.sendall(first)
        while True:
            for source in select.select([client, server], [], [])[0]:
                if not (data := source.recv(2**16)):
                    return
                (server if source is client else client).sendall(data)


def http_proxy(login=""):
    class HttpProxy(Handler):
        def admitted(self, address):
            self.close_connection = True
            if base64.b64decode(self.headers.get("Proxy-Authorization", "").removeprefix("Basic ")).decode() != login:
                return self.answer(407)
            self.server.seen.append(f"proxy to {address.hostname}")
            return True

        def do_CONNECT(self):
            if self.admitted(address := urlsplit(f"//{self.path}")):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                _relay(self.connection, address.port)

        def do_POST(self):
            body = self.body()
            if self.admitted(address := urlsplit(self.path)):
                head = "".join(f"{key}: {value}\r\n" for key, value in self.headers.items())
                _relay(self.connection, address.port, f"{self.requestline}\r\n{head}\r\n".encode() + body)

    return HttpProxy


def socks_proxy(login=""):
    class SocksProxy(socketserver.StreamRequestHandler):
        def counted(self):
            return self.rfile.read(self.rfile.read(1)[0])

        def handle(self):
            self.rfile.read(1)
            self.counted()
            self.wfile.write(b"\5\2" if login else b"\5\0")
            if login:
                self.rfile.read(1)
                if (self.counted() + b":" + self.counted()).decode() != login:
                    self.wfile.write(b"\1\1")
                    return
                self.wfile.write(b"\1\0")
            by_name = self.rfile.read(4)[3] == 3
            host = self.counted().decode() if by_name else socket.inet_ntoa(self.rfile.read(4))
            port = int.from_bytes(self.rfile.read(2))
            self.server.seen.append(f"socks to {host}")
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            _relay(self.connection, port)

    return SocksProxy
