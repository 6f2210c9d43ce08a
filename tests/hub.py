"""Fixtures: a tiny model in the default one's place, and a local hub that serves it."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from safetensors.numpy import save

from annotator.project.vectors import download
from annotator.project.vectors.download import ModelFile

PIECES = {"<unk>": 0, "▁": -5, "▁ship": -3, "s": -2, "▁sh": -4, "ips": -4, "▁ος": -1}
MEAN = np.array([5, 7])
CENTRED = np.array([[0, 0], [-3, -1], [4, 0], [0, 2], [-1, 0], [0, -2], [0, 1]])
MODEL = {
    "tokenizer.json": json.dumps({"model": {"vocab": list(PIECES.items())}}).encode(),
    "model.safetensors": save(
        {"embeddings.word_embeddings.weight": (CENTRED + MEAN).astype(np.float32)}
    ),
}


@pytest.fixture
def model(tmp_path):
    """A folder with a tiny model, which takes the default model's place."""
    (tmp_path / "model").mkdir()
    for name, content in MODEL.items():
        (tmp_path / "model" / name).write_bytes(content)
    real = download.MODEL_FILES[:]
    download.MODEL_FILES[:] = [
        ModelFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in MODEL.items()
    ]
    yield tmp_path / "model"
    download.MODEL_FILES[:] = real


@pytest.fixture
def hub(model, monkeypatch):
    """A local model hub. Set `answer` to turn a file's bytes into (status, length, body)."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, length, body = server.answer(MODEL[self.path[1:]])
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer = lambda data: (200, len(data), data)
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda _, name, **__: f"{address}/{name}")
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()
