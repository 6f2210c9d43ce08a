"""The default model's files, and the app's only use of the network."""

import hashlib
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


MODEL_FILES = [
    ModelFile(
        "tokenizer.json",
        9_081_518,
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    ),
    ModelFile(
        "model.safetensors",
        470_641_600,
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download_model(folder: Path, progress: Progress) -> None:
    total, done = sum(file.size for file in MODEL_FILES), 0
    progress("Connecting to the model hub", None)
    for file in MODEL_FILES:
        with (folder / file.name).open("wb") as copy, closing(_chunks(file.name)) as chunks:
            for chunk in chunks:
                done += copy.write(chunk)
                if copy.tell() > file.size:
                    break
                progress("Downloading word vectors", done / total)
        if checksum(folder / file.name) != file.sha256:
            raise _failed(f"{file.name} arrived incomplete or altered")


def _chunks(name: str) -> Generator[bytes]:
    # Streamed here because the hub's own download functions cannot be cancelled midway.
    from huggingface_hub import constants, get_session, hf_hub_url

    url = hf_hub_url(MODEL, name, revision=REVISION)
    patience = max(_PATIENCE_SECONDS, constants.HF_HUB_DOWNLOAD_TIMEOUT)
    try:
        with get_session().stream("GET", url, follow_redirects=True, timeout=patience) as response:
            if response.is_success:
                yield from response.iter_bytes(256 * 1024)
                return
    except Exception as error:  # the hub's HTTP library, and so its errors, vary by version
        raise _failed(f"the connection failed ({error or type(error).__name__})") from error
    raise _failed(f"the model hub answered {response.status_code} for {name}")


def _failed(cause: str) -> AnnotatorError:
    return AnnotatorError(
        f"The word vectors were not downloaded: {cause}. Nothing was changed. Check the "
        "connection and try again, or add the vectors from a folder."
    )
