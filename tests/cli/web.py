"""A web server on loopback whose every answer a test scripts. It serves as a proxy too."""

import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def answer(body=b"", code=200, **headers):
    """An ordinary answer. A `length` above the body's cuts it short."""
    def send(handler):
        handler.send_response(code)
        handler.send_header("Content-Length", headers.get("length", len(body)))
        if "location" in headers:
            handler.send_header("Location", headers["location"])
        if "retry" in headers:
            handler.send_header("Retry-After", headers["retry"])
        handler.end_headers()
        handler.wfile.write(body)
    return send


def held(body, sent=0):
    """Sends the first `sent` bytes, or not even a header, and the rest once it is released."""
    def send(handler):
        if sent:
            answer(body[:sent], length=len(body))(handler)
        handler.server.released.wait(60)
        if sent:
            handler.wfile.write(body[sent:])
        else:
            answer(body)(handler)
    return send


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        server.headers = self.headers
        server.asked.set()
        script = server.pages.get(self.path, [answer(b"Not Found", 404)])
        try:
            (script.pop(0) if len(script) > 1 else script[0])(self)
        except ConnectionError:
            pass  # many tests have the client give up

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.pages, self.requests, self.headers = {}, [], None
        self.asked, self.released = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def put(self, path, *answers):
        """The path gives these answers in turn, and then the last again. Returns its address."""
        self.pages[path] = [answer(one) if isinstance(one, bytes) else one for one in answers]
        return self.url + path

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()


def closed_port():
    """A socket that refuses connections, and keeps others off its port."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder
