# A student's server for JupyterHub. From the repository's top folder:
#   docker build -f hub/Dockerfile -t regression-course .
FROM quay.io/jupyter/base-notebook:python-3.12 AS base

# Only the wheel leaves this stage, so no layer of the image holds tests or teaching notes.
FROM base AS wheel
COPY pyproject.toml requirements.txt constraints.txt run.py LICENSE /tmp/course/
COPY course_utils /tmp/course/course_utils
COPY docs/notation.md /tmp/course/docs/
COPY launcher /tmp/course/launcher
COPY lessons /tmp/course/lessons
COPY notebooks /tmp/course/notebooks
COPY tools /tmp/course/tools
RUN python -m pip wheel --no-deps -w /tmp/dist /tmp/course

FROM base
USER root
# nbgitpuller runs git.
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
# Where a student and the course changed one notebook, the student's stays whole.
RUN echo '*.ipynb merge=binary' > /etc/gitattributes
USER ${NB_UID}

COPY constraints.txt /tmp/
COPY --from=wheel /tmp/dist /tmp/dist
RUN python -m pip install --no-cache-dir -c /tmp/constraints.txt /tmp/dist/*.whl nbgitpuller

# The course's matrices are small, and one thread each keeps students out of each other's way.
ENV OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
