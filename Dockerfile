# Any image with useradd, and Python 3.11 or later as `python`.
ARG BASE=python:3.13-slim

FROM $BASE AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/aggravation \
    && /opt/aggravation/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM $BASE
COPY --from=build /opt/aggravation /opt/aggravation
RUN useradd --uid 10001 --no-log-init --no-create-home aggravation \
    && install -d -o aggravation -g aggravation -m 700 /var/lib/aggravation
ENV PATH=/opt/aggravation/bin:$PATH \
    AGGRAVATION_DB=/var/lib/aggravation/aggravation.db \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/aggravation
VOLUME /var/lib/aggravation
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["aggravation", "health"]
CMD ["aggravation", "run"]
