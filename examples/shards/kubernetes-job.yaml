# One sweep in four shards. It needs:
# - an image that holds a clone of inroad in /inroad, after `npm run setup`
# - a secret `inroad-keys` with OPENAI_API_KEY
# - a ReadWriteMany claim `inroad-runs`
# When it has ended, run `inroad report /runs/shard-*` wherever that volume is mounted.
apiVersion: batch/v1
kind: Job
metadata:
  name: inroad-sweep
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A killed pod's lock lapses after 30 seconds, so the first new tries may be turned away.
  backoffLimitPerIndex: 6
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: inroad
          image: registry.example/inroad:0.1.0
          workingDir: /inroad
          command:
            - sh
            - -c
            # Kubernetes counts from 0, and shards from 1. With --resume, a new pod goes on where the last one stopped.
            - >-
              index=`expr $JOB_COMPLETION_INDEX + 1`;
              exec node dist/cli/main.js run --models "$MODELS" --controls --trials 5
              --shard "$index/4" --out "/runs/shard-$index" --resume
          env:
            - name: MODELS
              value: openai:NAME
          envFrom:
            - secretRef:
                name: inroad-keys
          volumeMounts:
            - name: runs
              mountPath: /runs
      volumes:
        - name: runs
          persistentVolumeClaim:
            claimName: inroad-runs
