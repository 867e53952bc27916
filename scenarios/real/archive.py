"""A back end that prints nothing: it only writes what it receives to SQLite."""

import sqlite3

import paho.mqtt.client as mqtt  # type: ignore[import]


def main() -> None:
    database = sqlite3.connect("readings.db", isolation_level=None)
    database.execute("CREATE TABLE IF NOT EXISTS readings (id TEXT PRIMARY KEY)")

    def keep(_client: object, _data: object, message: mqtt.MQTTMessage) -> None:
        database.execute("INSERT OR IGNORE INTO readings VALUES (?)", [message.payload.decode()])

    client = mqtt.Client(client_id="archive")
    client.on_connect = lambda *_: client.subscribe("readings", qos=1)
    client.on_message = keep
    client.connect("localhost")
    client.loop_forever()


if __name__ == "__main__":
    main()
