"""Drives examples/utf8proxy.c between a store and clients of its own, on loopback.

Python's codecs give the expected bytes. Usage: utf8proxy.py PATH_OF_THE_PROXY
"""

import contextlib
import random
import socket
import socketserver
import subprocess
import sys
import threading
import time
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

PROXY = sys.argv.pop(1)
LOOPBACK = "127.0.0.1"
MAX_LINE = 4096
OK = b"+OK\n"

stored: dict[bytes, bytes] = {}


class Store(socketserver.StreamRequestHandler):
    """Knows SET, GET and QUIT, and nothing of encodings."""

    def handle(self) -> None:
        for line in self.rfile:
            command, _, rest = line.rstrip(b"\r\n").partition(b" ")
            if command == b"QUIT":
                return
            if command == b"SET":
                key, _, value = rest.partition(b" ")
                stored[key] = value
                self.wfile.write(OK)
            else:
                self.wfile.write(b"+" + stored.get(rest, b"") + b"\n")


class StoreServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64


@contextlib.contextmanager
def proxy_to(store_port: int) -> Iterator[int]:
    """Runs the proxy and gives its port."""
    with subprocess.Popen([PROXY, "0", str(store_port)], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            yield int(process.stdout.readline())
        finally:
            process.terminate()


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((LOOPBACK, port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.replies = self.socket.makefile("rb")

    def ask(self, line: bytes) -> bytes:
        self.socket.sendall(line + b"\n")
        return self.replies.readline()

    def ask_in_pieces(self, line: bytes, rng: random.Random) -> bytes:
        """Writes one to three bytes at a time, which splits most letters of UTF-8."""
        while line:
            size = rng.randint(1, 3)
            self.socket.sendall(line[:size])
            line = line[size:]
            time.sleep(0.001)
        return self.ask(b"")

    def close(self) -> None:
        self.replies.close()
        self.socket.close()


class ProxyTest(unittest.TestCase):
    def setUp(self) -> None:
        stored.clear()
        self.resources = contextlib.ExitStack()
        self.addCleanup(self.resources.close)
        store = self.resources.enter_context(StoreServer((LOOPBACK, 0), Store))
        threading.Thread(target=store.serve_forever, args=(0.01,)).start()
        self.resources.callback(store.shutdown)
        self.port = self.resources.enter_context(proxy_to(store.server_address[1]))

    def connect(self) -> Client:
        return self.resources.enter_context(contextlib.closing(Client(self.port)))

    def speaking(self, encoding: str) -> Client:
        client = self.connect()
        self.assertEqual(client.ask(f"ENCODING {encoding}".encode()), OK)
        return client

    def test_concurrent_clients_may_split_characters(self) -> None:
        encodings = ["utf-8", "koi8-r", "utf-8", "cp866", "utf-8", "windows-1251"] * 2
        clients = [self.speaking(encoding) for encoding in encodings]

        def converse(number: int) -> None:
            rng, encoding, client = random.Random(number), encodings[number], clients[number]
            letters = "абвгдеёжзЭЮЯ xyz" + ("№—«»€ї" if encoding == "utf-8" else "")
            for turn in range(10):
                key, value = f"ключ{number}.{turn}", "".join(rng.choices(letters, k=20))
                request = f"SET {key} {value}".encode(encoding)
                self.assertEqual(client.ask_in_pieces(request, rng), OK)
                self.assertEqual(stored[key.encode("cp1251")], value.encode("cp1251"))
                reply = client.ask_in_pieces(f"GET {key}".encode(encoding), rng)
                self.assertEqual(reply, f"+{value}\n".encode(encoding))

        with ThreadPoolExecutor(len(clients)) as pool:
            list(pool.map(converse, range(len(clients))))
        self.assertEqual(len(stored), 10 * len(clients))

    def test_what_the_store_cannot_hold_never_reaches_it(self) -> None:
        client = self.speaking("UTF-8")
        start = "SET я да".encode()
        for fault in ["Қ".encode(), "🙂".encode(), b"\xff", b"\xd0"]:
            self.assertRegex(client.ask(start + fault), rb"^-ERR request, character 9: \w")
        self.assertEqual(stored, {})
        self.assertEqual(client.ask(start), OK)

    def test_a_reply_that_the_client_cannot_read_is_an_error(self) -> None:
        stored[b"price"] = "5 €".encode("cp1251")
        self.assertRegex(self.speaking("koi8-r").ask(b"GET price"), rb"^-ERR reply, character 4: ")

    def test_the_longest_line_may_triple(self) -> None:
        value = "№" * (MAX_LINE - 2)
        stored[b"k"] = value.encode("cp1251")
        self.assertEqual(self.speaking("utf-8").ask(b"GET k"), f"+{value}\n".encode())

    def test_longer_lines_are_refused_and_the_next_is_in_step(self) -> None:
        client = self.speaking("utf-8")
        stored[b"long"] = b"x" * (MAX_LINE - 1)
        self.assertRegex(client.ask(b"SET k " + b"x" * 3 * MAX_LINE), b"^-ERR request is longer")
        self.assertRegex(client.ask(b"GET long"), b"^-ERR reply is longer")
        self.assertEqual(client.ask(b"GET k"), b"+\n")

    def test_requests_may_be_pipelined_and_end_in_crlf(self) -> None:
        client = self.connect()
        client.socket.sendall("ENCODING utf8\r\nSET k ёж\r\nGET k\r\nSET unfinished".encode())
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(client.replies.read(), OK + OK + "+ёж\n".encode())
        self.assertEqual(list(stored), [b"k"])

    def test_a_bad_greeting_is_told_why(self) -> None:
        for greeting, cause in [
            (b"GET k", b"begin with ENCODING"),
            (b"ENCODING klingon", b"unknown encoding"),
            (b"ENCODING UTF-16LE", b"cannot carry"),
        ]:
            client = self.connect()
            self.assertIn(cause, client.ask(greeting))
            self.assertEqual(client.replies.read(), b"")

    def test_a_store_that_hangs_up_is_reported(self) -> None:
        self.assertIn(b"-ERR the store closed", self.speaking("utf-8").ask(b"QUIT"))

    def test_a_store_that_is_down_is_reported(self) -> None:
        # Bound but not listening: the port is ours, and refuses connections.
        reserved = self.resources.enter_context(socket.socket())
        reserved.bind((LOOPBACK, 0))
        self.port = self.resources.enter_context(proxy_to(reserved.getsockname()[1]))
        self.assertIn(b"-ERR the store is unreachable", self.connect().ask(b"ENCODING utf-8"))


if __name__ == "__main__":
    unittest.main()
