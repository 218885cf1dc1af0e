# A student's server for JupyterHub. From the repository's top folder:
#   docker build -f hub/Dockerfile -t regression-course .
FROM quay.io/jupyter/base-notebook:python-3.12

USER root
# nbgitpuller runs git.
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
USER ${NB_UID}

# Only these are copied, so that no layer of the image holds the homework.
COPY --chown=${NB_UID} pyproject.toml constraints.txt LICENSE /tmp/course/
COPY --chown=${NB_UID} course_utils /tmp/course/course_utils
COPY --chown=${NB_UID} notebooks /tmp/course/notebooks
RUN python -m pip install --no-cache-dir -c /tmp/course/constraints.txt /tmp/course nbgitpuller

# The course's matrices are small, and one thread each keeps students out of each other's way.
ENV OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
