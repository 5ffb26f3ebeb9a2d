# From the repository's root: docker build -f deploy/Dockerfile -t mindsoccer .
FROM python:3.11-slim AS build
RUN python -m venv /opt/mindsoccer
COPY requirements.txt /source/
RUN /opt/mindsoccer/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/mindsoccer/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --system --uid 10001 mindsoccer && install -d -o mindsoccer -m 700 /data
COPY --from=build /opt/mindsoccer /opt/mindsoccer
ENV PATH=/opt/mindsoccer/bin:$PATH MINDSOCCER_DATA_DIR=/data PYTHONUNBUFFERED=1
USER mindsoccer
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["mindsoccer", "serve", "--host", "0.0.0.0"]
