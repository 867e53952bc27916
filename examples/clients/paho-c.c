// paho's asynchronous C client: a lasting session, its files, and its buffer for when it is
// offline.
#include <MQTTAsync.h>
#include <stdlib.h>

#include "reading.inc"

static void connected(void*, char*) { tell_user("online"); }
static void lost(void*, char*) { tell_user("offline"); }
static void given_up(void* id, MQTTAsync_failureData* why) {
  fprintf(stderr, "gave up on %ld with code %d\n", (long)id, why->code);
}

// Ids outlast a restart.
static int next_id(void) {
  FILE* file = fopen("made", "a");
  fputc('.', file);
  const int id = ftell(file);
  fclose(file);
  return id;
}

int main(void) {
  MQTTAsync client;
  MQTTAsync_createOptions create = MQTTAsync_createOptions_initializer;
  create.sendWhileDisconnected = 1;
  create.allowDisconnectedSendAtAnyTime = 1;
  create.maxBufferedMessages = 10000;
  MQTTAsync_createWithOptions(&client, "tcp://cloud:1883", "truck", MQTTCLIENT_PERSISTENCE_DEFAULT,
                              NULL, &create);
  MQTTAsync_setConnected(client, NULL, connected);
  MQTTAsync_setConnectionLostCallback(client, NULL, lost);
  MQTTAsync_connectOptions connect = MQTTAsync_connectOptions_initializer;
  connect.cleansession = 0;
  connect.keepAliveInterval = 5;
  connect.connectTimeout = 5;
  connect.automaticReconnect = 1;
  connect.maxRetryInterval = 4;
  if (MQTTAsync_connect(client, &connect) != MQTTASYNC_SUCCESS) return 1;
  for (;;) {
    wait_for_next_reading();
    const long id = next_id();
    char text[16];
    MQTTAsync_responseOptions response = MQTTAsync_responseOptions_initializer;
    response.onFailure = given_up;
    response.context = (void*)id;
    tell_of_reading(id);
    const int status = MQTTAsync_send(client, "readings", sprintf(text, "%ld", id), text,
                                      atoi(getenv("QOS")), 0, &response);
    if (status != MQTTASYNC_SUCCESS) fprintf(stderr, "refused: %s\n", MQTTAsync_strerror(status));
  }
}
