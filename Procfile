release: python -m app --deployed migrate
web: python -m app --deployed serve --no-worker --no-browser --host ${HOST:-0.0.0.0} --port ${PORT:-8501}
worker: python -m app --deployed worker
