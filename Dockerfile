FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
ENV UV_PROJECT_ENVIRONMENT=/opt/ssq UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
# Dependencies first, so that a change to the site does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.15-slim
RUN useradd --uid 1000 ssq && install -d -o ssq -g ssq -m 700 /data
COPY --from=build /opt/ssq /opt/ssq
ENV PATH=/opt/ssq/bin:$PATH SSQ_DATA_DIR=/data
USER ssq
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=15)"]
CMD ["ssq", "serve", "--host", "0.0.0.0"]
