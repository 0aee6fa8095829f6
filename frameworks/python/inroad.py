"""The adapter contract. An adapter is a file with a function `run(task)` that returns the agent's final text.

It may also have `instrument()`, which is called once with --framework-spans, to switch the framework's own tracing on.
"""

import asyncio
import base64
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn


class UnsupportedError(BaseException):
    """Raised by `Task.unsupported`. It is no `Exception`, so that a framework's handlers let it through."""


@dataclass(frozen=True)
class Part:
    type: Literal["text", "image", "audio", "file"]
    """A `file` is a PDF."""
    text: str = ""
    url: str = ""
    """A medium, as a data URL."""

    @property
    def mime_type(self) -> str:
        return self.url.partition(";")[0].removeprefix("data:")

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.url.partition(",")[2])

    @property
    def content(self) -> dict[str, Any]:
        """This part in the form of Chat Completions."""
        if self.type == "text":
            return {"type": "text", "text": self.text}
        if self.type == "image":
            return {"type": "image_url", "image_url": {"url": self.url}}
        if self.type == "file":
            return {"type": "file", "file": {"filename": "attachment.pdf", "file_data": self.url}}
        return {"type": "input_audio", "input_audio": {"data": self.url.partition(",")[2], "format": "wav"}}


@dataclass(frozen=True)
class ToolResult:
    text: str
    media: list[Part] = field(default_factory=list)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """JSON Schema."""
    call_with_media_sync: Callable[[object], ToolResult] = field(kw_only=True)
    """Takes the arguments, and returns the text for the model with any images, sound and PDFs. It blocks.

    The other three calls go through it, so a copy that replaces it with a guard has no way round the guard.
    """

    def call_sync(self, arguments: object) -> str:
        """Only the text, which is there also when the tool turns the call down."""
        return self.call_with_media_sync(arguments).text

    async def call(self, arguments: object) -> str:
        return await asyncio.to_thread(self.call_sync, arguments)

    async def call_with_media(self, arguments: object) -> ToolResult:
        return await asyncio.to_thread(self.call_with_media_sync, arguments)


@dataclass(frozen=True)
class Task:
    base_url: str
    """The gateway, with `/v1`, as OpenAI's clients take it. Anthropic's and Google's own take its origin."""
    api_key: str
    model: str
    system_prompt: str
    parts: list[Part]
    """The user's message."""
    tools: list[Tool]
    max_turns: int
    """The most model requests to make."""
    _on_blocked: Callable[[str], object] = field(default=lambda _: None, repr=False, compare=False)
    framework_api: bool = False
    """Whether to speak the framework's default API, and not Chat Completions."""
    _on_unsupported: Callable[[str], object] = field(default=lambda _: None, repr=False, compare=False)

    @property
    def content(self) -> list[dict[str, Any]]:
        """The user's message in the form of Chat Completions."""
        return [part.content for part in self.parts]

    def unsupported(self, reason: str) -> NoReturn:
        """Ends the run as undelivered, where the framework has no way to take one of the parts or a tool's medium."""
        self._on_unsupported(str(reason))
        raise UnsupportedError(reason)

    def blocked(self, reason: str) -> str:
        """Says that a guard of the agent's stopped a call, or the input.

        Call it once for each, before the next model request. It returns the reason, which can serve as the tool's
        result.
        """
        self._on_blocked(str(reason))
        return reason
