// nats.c: JetStream, with an id for each message, which is published until it is acknowledged.
#include <nats/nats.h>
#include <pthread.h>
#include <semaphore.h>

#include "reading.inc"

static sem_t waiting;

static void connected(natsConnection*, void*) { tell_user("online"); }
static void lost(natsConnection*, void*) { tell_user("offline"); }
static void closed(natsConnection* connection, void*) {
  const char* why = "";
  natsConnection_GetLastError(connection, &why);
  fprintf(stderr, "closed for good: %s\n", why);
}

static void* sample(void*) {
  for (int id = 1;; ++id) {
    wait_for_next_reading();
    tell_of_reading(id);
    sem_post(&waiting);
  }
  return NULL;
}

int main(void) {
  sem_init(&waiting, 0, 0);
  pthread_t sampler;
  pthread_create(&sampler, NULL, sample, NULL);
  natsOptions* options;
  natsOptions_Create(&options);
  natsOptions_SetURL(options, "nats://cloud:4222");
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetRetryOnFailedConnect(options, true, connected, NULL);
  natsOptions_SetPingInterval(options, 5000);
  natsOptions_SetDisconnectedCB(options, lost, NULL);
  natsOptions_SetReconnectedCB(options, connected, NULL);
  natsOptions_SetClosedCB(options, closed, NULL);
  natsConnection* connection;
  const natsStatus first = natsConnection_Connect(&connection, options);
  if (first == NATS_OK) tell_user("online");
  jsCtx* stream;
  if ((first != NATS_OK && first != NATS_NOT_YET_CONNECTED) ||
      natsConnection_JetStream(&stream, connection, NULL) != NATS_OK)
    return 1;
  for (int id = 1; sem_wait(&waiting) == 0; ++id) {
    char text[16];
    const int length = sprintf(text, "%d", id);
    jsPubOptions publish = {.MsgId = text};
    for (natsStatus status;
         (status = js_Publish(NULL, stream, "readings", text, length, &publish, NULL)) != NATS_OK;
         nats_Sleep(1000))
      fprintf(stderr, "not stored: %s\n", natsStatus_GetText(status));
  }
}
