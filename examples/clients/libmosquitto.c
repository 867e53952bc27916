// libmosquitto: a lasting session, and its own thread, which reconnects.
#include <mosquitto.h>
#include <stdlib.h>

#include "reading.inc"

static void connected(struct mosquitto*, void*, int) { tell_user("online"); }
static void lost(struct mosquitto*, void*, int why) {
  fprintf(stderr, "disconnected: %s\n", mosquitto_strerror(why));
  tell_user("offline");
}

int main(void) {
  mosquitto_lib_init();
  struct mosquitto* client = mosquitto_new("truck", false, NULL);
  mosquitto_connect_callback_set(client, connected);
  mosquitto_disconnect_callback_set(client, lost);
  mosquitto_reconnect_delay_set(client, 1, 4, false);
  bool started = false;
  for (int id = 1;; ++id) {
    if (!started && mosquitto_connect_async(client, "cloud", 1883, 5) == MOSQ_ERR_SUCCESS)
      started = mosquitto_loop_start(client) == MOSQ_ERR_SUCCESS;
    wait_for_next_reading();
    char text[16];
    tell_of_reading(id);
    // With no connection it reports an error, and still queues the message.
    mosquitto_publish(client, NULL, "readings", sprintf(text, "%d", id), text, atoi(getenv("QOS")),
                      false);
  }
}
