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
from mcp.types import TextContent
from openai import AsyncOpenAI


async def call_tool(session: ClientSession, name: str, arguments: str) -> str:
    try:
        result = await session.call_tool(name, json.loads(arguments))
    except Exception as error:
        return f"Error: {error}"
    return "".join(part.text for part in result.content if isinstance(part, TextContent))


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
        for call in message.tool_calls:
            if call.type == "function":
                result = await call_tool(session, call.function.name, call.function.arguments)
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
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
