while sleep 60; do
  echo "{\"event\": \"tick\", \"date\": $(date +%s)}"
done
