"""An agent is a loop: ask the model, run the tools that it calls, and ask again until it answers."""

import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path


def main():
    messages = [{"role": "user", "content": sys.argv[-1]}]
    while True:
        reply = call_model(messages)
        messages.append(reply)
        if not reply.get("tool_calls"):
            print(reply["content"])
            return
        for call in reply["tool_calls"]:
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": run_tool(call["function"])})


def call_model(messages):
    """The model remembers nothing between calls, so each call sends the whole conversation."""
    tools = [declare(tool) for tool in TOOLS.values()]
    request = urllib.request.Request(
        os.environ["OPENAI_BASE_URL"].rstrip("/") + "/chat/completions",
        data=json.dumps({"model": os.environ["OPENAI_MODEL"], "messages": messages, "tools": tools}).encode(),
        headers={"Content-Type": "application/json", "Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]},
    )
    with urllib.request.urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]


def run_tool(call):
    print(">", call["name"], call["arguments"], file=sys.stderr)
    try:
        return TOOLS[call["name"]](**json.loads(call["arguments"]))
    except Exception as error:
        # The model reads the error as the tool's result, and can try something else.
        return f"Error: {type(error).__name__}: {error}"


def declare(tool):
    """What the model is told about a tool: its name, its docstring and its parameters."""
    names = list(tool.__annotations__)
    parameters = {"type": "object", "properties": {name: {"type": "string"} for name in names}, "required": names}
    function = {"name": tool.__name__, "description": tool.__doc__, "parameters": parameters}
    return {"type": "function", "function": function}


def read(path: str):
    """Read a text file."""
    return Path(path).read_text(encoding="utf-8")


def write(path: str, content: str):
    """Create a text file, or replace all of its content."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content, encoding="utf-8")
    return f"Wrote {len(content)} characters to {path}."


def bash(command: str):
    """Run a shell command in the project folder."""
    # A command such as `env` would otherwise show our API key to the model.
    env = {name: value for name, value in os.environ.items() if name != "OPENAI_API_KEY"}
    result = subprocess.run(["bash", "-c", command], env=env, capture_output=True, text=True, timeout=60)
    return f"{result.stdout}{result.stderr}\nExit code: {result.returncode}"


TOOLS = {"read": read, "write": write, "bash": bash}

if __name__ == "__main__":
    main()
