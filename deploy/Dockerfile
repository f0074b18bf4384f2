# From the repository's root: docker build -f deploy/Dockerfile -t fraylog .

FROM node:22-bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3-venv
COPY . /src
RUN python3 -m venv /opt/fraylog && /opt/fraylog/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3 redis-server tini \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home fraylog && install -d -o fraylog -g fraylog -m 700 /data
COPY --from=build /opt/fraylog /opt/fraylog
ENV PATH=/opt/fraylog/bin:$PATH FRAYLOG_HOST=0.0.0.0 FRAYLOG_DATA_DIR=/data FRAYLOG_NO_OPEN=1
USER 10001
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/healthz')"]
ENTRYPOINT ["tini", "--", "fraylog"]
CMD ["serve"]
