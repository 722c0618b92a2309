# From the repository's root: docker build -f deploy/Dockerfile -t antsite .
FROM python:3.11-slim AS build
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv /opt/antsite && /opt/antsite/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/antsite/bin/pip install --no-cache-dir --no-deps . && /opt/antsite/bin/pip check

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data antsite && install -d -m 700 -o antsite /data
COPY --from=build /opt/antsite /opt/antsite
ENV PATH=/opt/antsite/bin:$PATH ANTSITE_DATA_DIR=/data ANTSITE_LOG_FORMAT=json PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["antsite"]
CMD ["serve", "--host", "0.0.0.0"]
