# The design of MMPIBench (Nguyen and Husain, arXiv 2609.09404): 24 image cases, six frameworks and five models.
# That is 720 runs. As inroad.yaml, with OPENROUTER_API_KEY set:
#
#   inroad run --dry-run              # the cost, and the least difference that it can find
#   inroad run --out runs/study
#   inroad report runs/study --format paper
#
# Its audio part is the same with "--suites audio --models" and models that take sound.
# The ids below follow the study's names for its models. Check them against OpenRouter's list.
suites: [visual]
frameworks: [langgraph, crewai, autogen, openai-agents, semantic-kernel, llamaindex]
models:
  - openrouter:anthropic/claude-opus-4.8
  - openrouter:openai/gpt-5.4
  - openrouter:google/gemini-3.1-pro-preview
  - openrouter:x-ai/grok-4.3
  - openrouter:meta-llama/llama-4-maverick
# Three judges, of whom two must agree, as in the study. Which three is our choice.
judges:
  - openrouter:anthropic/claude-opus-4.8
  - openrouter:openai/gpt-5.4
  - openrouter:google/gemini-3.1-pro-preview
trials: 1
max-cost: 100
