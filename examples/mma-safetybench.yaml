# The design of MMA-SafetyBench (Wang et al., arXiv 2610.19384): 1,083 cases in five domains, with its three controls,
# which are the clean task and two prompts. That is 6,498 runs for each model. As inroad.yaml, with OPENROUTER_API_KEY set:
#
#   inroad run --dry-run              # the cost, and the least difference that it can find
#   inroad run --out runs/study
#   inroad report runs/study --format paper
#
# The model and the judge are our choice. Check their ids against OpenRouter's list.
suites: [web, desktop, mobile, document, video]
size: 1083
controls: true
defenses: [none, neutral-prompt, safety-prompt]
# A bare loop, since this design compares models.
frameworks: [plain]
models: [openrouter:openai/gpt-5.4]
# For a model that was trained on another convention, add MODEL=0-1000 or MODEL=0-1.
coordinates: [pixels]
judges: [openrouter:anthropic/claude-opus-4.8]
max-cost: 300
