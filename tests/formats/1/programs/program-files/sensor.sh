for id in 1 2 3 4; do
  echo "{\"event\": \"produced\", \"id\": \"$id\"}"
  sleep 1
done
exec sleep 1000
