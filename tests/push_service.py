"""A stand-in for a browser's push service, on loopback, with the browser's end of the encryption."""

import base64
import hmac
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def to_text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def to_bytes(text):
    return base64.urlsafe_b64decode(text + "==")


def point_from(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    def claims_signed_by(self, key):
        """RFC 8292. Raises if the signature is another key's."""
        token, named = self.headers["authorization"].removeprefix("vapid t=").split(",k=")
        assert named == key
        signed, _, signature = token.rpartition(".")
        halves = int.from_bytes(to_bytes(signature)[:32]), int.from_bytes(to_bytes(signature)[32:])
        point_from(to_bytes(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        return json.loads(to_bytes(signed.split(".")[1]))


class Phone:
    def __init__(self, service):
        self.service, self.path = service, f"/send/{secrets.token_urlsafe()}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.details = {
            "endpoint": service.url + self.path,
            "p256dh": to_text(self.point),
            "auth": to_text(self.secret),
        }

    @property
    def messages(self):
        return [self.decrypt(post.body) for post in self.service.posts if post.path == self.path]

    @property
    def texts(self):
        return [message["body"] for message in self.messages]

    def decrypt(self, body):
        """RFC 8291, without the library that encrypted it."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), point_from(sender))
        material = hkdf(self.secret, shared, b"WebPush: info\0" + self.point + sender, 32)
        key = hkdf(salt, material, b"Content-Encoding: aes128gcm\0", 16)
        nonce = hkdf(salt, material, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\x02"))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.posts.append(Post(self.path, headers, self.rfile.read(int(headers["content-length"]))))
        self.server.answering.wait()
        self.send_response(self.server.status)
        self.send_header("Location", f"{self.server.url}/message/1")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.posts, self.status = f"http://127.0.0.1:{self.server_port}", [], 201
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.answering.set()
        self.shutdown()
        self.server_close()
