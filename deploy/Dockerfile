# From the checkout's top folder: docker build -f deploy/Dockerfile -t tunge .

FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/tunge \
    && /opt/tunge/bin/pip install --no-cache-dir \
        -c /src/deploy/constraints.txt "/src[metrics,postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home tunge \
    && install -d -o tunge -g tunge -m 700 /var/lib/tunge
COPY --from=build /opt/tunge /opt/tunge
ENV PATH=/opt/tunge/bin:$PATH PYTHONUNBUFFERED=1 TUNGE_METRICS_PORT=9100
USER 10001
WORKDIR /var/lib/tunge
VOLUME /var/lib/tunge
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-c", \
    "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"TUNGE_METRICS_PORT\"]}/healthz')"]
ENTRYPOINT ["tunge"]
CMD ["run"]
