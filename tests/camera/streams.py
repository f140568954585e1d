"""Small MJPEG and RTSP servers on loopback, as a phone's camera app offers them."""

import re
import socketserver
import struct
import threading
import time
from base64 import b64encode
from contextlib import suppress

import cv2
import numpy as np

POLL_SECONDS = 0.01  # Shutting down takes this long.


class Phone(socketserver.ThreadingTCPServer):
    """Sends flat pictures whose grey level is `level`, with a corner that always changes."""

    daemon_threads = True
    login = "me:hunter2"

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.level, self.switched_on, self.port = 100, True, self.server_address[1]
        threading.Thread(target=self.serve_forever, args=[POLL_SECONDS], daemon=True).start()

    def jpegs(self):
        count = 0
        while self.switched_on:
            picture = np.full((120, 160, 3), self.level, np.uint8)
            picture[:16, :16] = min(self.level, 100) * (count % 2)
            yield cv2.imencode(".jpg", picture)[1].tobytes()
            count += 1
            time.sleep(1 / 30)

    def __exit__(self, *_):
        self.switched_on = False
        self.shutdown()
        self.server_close()


class Handler(socketserver.StreamRequestHandler):
    def request_text(self):
        return b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n") + b"\n", b"\n")).decode()

    def handle(self):
        with suppress(OSError):
            self.talk()


class Mjpeg(Handler):
    def talk(self):
        if b64encode(self.server.login.encode()).decode() not in self.request_text():
            self.wfile.write(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="x"\r\nContent-Length: 0\r\n\r\n')
            return
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n")
        for jpeg in self.server.jpegs():
            self.wfile.write(b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg))


class Rtsp(Handler):
    """JPEG over RTP (RFC 2435), interleaved in the RTSP connection."""

    SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=x\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"

    def talk(self):
        while request := self.request_text():
            status, rest = "200 OK", "\r\n"
            if b64encode(self.server.login.encode()).decode() not in request:
                status, rest = "401 Unauthorized", 'WWW-Authenticate: Basic realm="x"\r\n\r\n'
            elif request.startswith("DESCRIBE"):
                rest = f"Content-Type: application/sdp\r\nContent-Length: {len(self.SDP)}\r\n\r\n{self.SDP}"
            elif request.startswith("SETUP"):
                status = status if "TCP" in request else "461 Unsupported Transport"
                rest = "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n"
            number = re.search(r"CSeq: (\d+)", request)[1]
            self.wfile.write(f"RTSP/1.0 {status}\r\nCSeq: {number}\r\n{rest}".encode())
            if request.startswith("PLAY"):
                return self.play()

    def play(self):
        for count, jpeg in enumerate(self.server.jpegs()):
            scan = jpeg[jpeg.index(b"\xff\xda") + 14 :]
            packet = (
                struct.pack(">BBHII", 0x80, 0x80 | 26, count, count * 3000, 1)
                + bytes([0, 0, 0, 0, 1, 95, 20, 15])
                + scan
            )
            self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
