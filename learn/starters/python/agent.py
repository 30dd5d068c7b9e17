"""Your agent starts here. Try it with: python3 agent.py "Hello" """

import os
import sys

prompt = sys.argv[-1]
base_url = os.environ.get("OPENAI_BASE_URL")
api_key = os.environ.get("OPENAI_API_KEY")
model = os.environ.get("OPENAI_MODEL")

# Stage 1: send the user's message to the model, and print its reply instead of this line.
# `json` and `urllib.request` from the standard library are enough.
print(f"I have not asked a model yet. You said: {prompt}")
