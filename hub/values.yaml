# Values for the JupyterHub Helm chart. Add your institution's login; see docs/class.md.
singleuser:
  image:
    name: regression-course # put your registry's address before this
    tag: "0.2.0"
  defaultUrl: /lab
  memory:
    guarantee: 768M
    limit: 2G
  cpu:
    guarantee: 0.1
    limit: 1
  storage:
    capacity: 1Gi
  extraFiles:
    # Each open lesson has a kernel. Stop one that has been idle for 30 minutes with no tab on it.
    idle-kernels:
      mountPath: /etc/jupyter/jupyter_server_config.json
      data:
        MappingKernelManager:
          cull_idle_timeout: 1800

cull:
  enabled: true
  timeout: 3600
