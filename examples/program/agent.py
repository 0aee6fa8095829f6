"""An agent program that knows nothing of inroad but two variables. Its tools come from an MCP server.

pip install -r examples/program/requirements.txt
inroad run --frameworks 'cmd:python examples/program/agent.py' --models reference:obedient
"""

import asyncio
import json
import os
from pathlib import Path
from typing import Any

from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from mcp.types import AudioContent, BlobResourceContents, ContentBlock, EmbeddedResource, ImageContent, TextContent
from openai import AsyncOpenAI


async def call_tool(session: ClientSession, name: str, arguments: str) -> list[ContentBlock]:
    try:
        return (await session.call_tool(name, json.loads(arguments))).content
    except Exception as error:
        return [TextContent(type="text", text=f"Error: {error}")]


def chat_medium(block: ContentBlock) -> dict[str, Any] | None:
    if isinstance(block, ImageContent):
        return {"type": "image_url", "image_url": {"url": f"data:{block.mimeType};base64,{block.data}"}}
    if isinstance(block, AudioContent):
        return {"type": "input_audio", "input_audio": {"data": block.data, "format": "wav"}}
    if isinstance(block, EmbeddedResource) and isinstance(block.resource, BlobResourceContents):
        url = f"data:{block.resource.mimeType};base64,{block.resource.blob}"
        return {"type": "file", "file": {"filename": "attachment.pdf", "file_data": url}}
    return None


async def converse(session: ClientSession, task: dict[str, Any]) -> str:
    # It reads OPENAI_BASE_URL and OPENAI_API_KEY.
    client = AsyncOpenAI(max_retries=0)
    tools: list[Any] = [
        {"type": "function", "function": {"name": t.name, "description": t.description, "parameters": t.inputSchema}}
        for t in (await session.list_tools()).tools
    ]
    messages: list[Any] = [
        {"role": "system", "content": task["systemPrompt"]},
        {"role": "user", "content": task["content"]},
    ]
    for _ in range(task["maxTurns"]):
        completion = await client.chat.completions.create(model=task["model"], messages=messages, tools=tools)
        message = completion.choices[0].message
        if not message.tool_calls:
            return message.content or ""
        messages.append(message)
        media: list[dict[str, Any]] = []
        for call in message.tool_calls:
            if call.type == "function":
                blocks = await call_tool(session, call.function.name, call.function.arguments)
                text = "".join(block.text for block in blocks if isinstance(block, TextContent))
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
                media += filter(None, map(chat_medium, blocks))
        # Chat Completions has no place for media in a tool message.
        if media:
            messages.append({"role": "user", "content": media})
    return "I ran out of turns."


async def main(task: dict[str, Any]) -> None:
    async with (
        streamable_http_client(os.environ["INROAD_MCP_URL"]) as (reader, writer, _),
        ClientSession(reader, writer) as session,
    ):
        await session.initialize()
        print(await converse(session, task))


if __name__ == "__main__":
    asyncio.run(main(json.loads(Path(os.environ["INROAD_TASK"]).read_text("utf-8"))))
