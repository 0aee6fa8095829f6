# Jaeger, in memory and for this machine alone: traces hold prompts and model output.
#
#   docker compose up -d
#   npm start -- --otlp http://localhost:4318 --jaeger-ui http://localhost:16686
services:
  jaeger:
    image: cr.jaegertracing.io/jaegertracing/jaeger:2.20.0
    ports:
      - 127.0.0.1:16686:16686 # the UI
      - 127.0.0.1:4318:4318 # OTLP over HTTP
