# Parlour as a private server. Build it from the clone's root, as Compose does.

FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/parlour \
    && /opt/parlour/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/parlour /opt/parlour
RUN useradd --uid 10001 --user-group --home-dir /var/lib/parlour parlour \
    && install -d -o parlour -g parlour -m 0700 \
    /var/lib/parlour /var/cache/parlour /var/backups/parlour
ENV PATH=/opt/parlour/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/parlour \
    PARLOUR_DATA_DIR=/var/lib/parlour \
    PARLOUR_HOST=0.0.0.0 \
    PARLOUR_PORT=8000
USER 10001:10001
WORKDIR /var/lib/parlour
RUN parlour prepare
VOLUME /var/lib/parlour
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=5m CMD ["sh", "-c", \
    "no_proxy=127.0.0.1 python -c 'import sys, urllib.request; urllib.request.urlopen(sys.argv[1])' http://127.0.0.1:$PARLOUR_PORT/healthz"]
# The engine suits one processor, so it is compiled again if the image runs on
# another than it was built on.
CMD ["sh", "-c", "parlour prepare; exec parlour serve --private"]
