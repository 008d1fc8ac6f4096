{{- with .Values.failingHook }}
apiVersion: batch/v1
kind: Job
metadata:
  name: hook
  labels:
    {{- include "shop.labels" $ | nindent 4 }}
  annotations:
    helm.sh/hook: {{ . }}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: localhost/app:{{ $.Values.image.tag }}
          command: [sh, -c, "exit 1"]
{{- end }}
