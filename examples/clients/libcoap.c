// libcoap: one confirmable request at a time. One that the library gives up on is made again, in a
// new session.
#include <coap3/coap.h>
#include <netdb.h>
#include <pthread.h>
#include <semaphore.h>

#include "reading.inc"

static sem_t waiting;
static enum { pending, stored, failed } outcome;

static coap_response_t answered(coap_session_t*, const coap_pdu_t*, const coap_pdu_t* answer,
                                coap_mid_t) {
  outcome = COAP_RESPONSE_CLASS(coap_pdu_get_code(answer)) == 2 ? stored : failed;
  return COAP_RESPONSE_OK;
}

static void given_up(coap_session_t*, const coap_pdu_t*, coap_nack_reason_t, coap_mid_t) {
  outcome = failed;
}

static void* sample(void*) {
  for (int id = 1;; ++id) {
    wait_for_next_reading();
    tell_of_reading(id);
    sem_post(&waiting);
  }
  return NULL;
}

static coap_session_t* open_session(coap_context_t* context) {
  struct addrinfo* found;
  if (getaddrinfo("cloud", "5683", &(struct addrinfo){.ai_family = AF_INET}, &found)) return NULL;
  coap_address_t server;
  coap_address_init(&server);
  server.size = found->ai_addrlen;
  server.addr.sin = *(struct sockaddr_in*)found->ai_addr;
  freeaddrinfo(found);
  coap_session_t* session = coap_new_client_session(context, NULL, &server, COAP_PROTO_UDP);
  if (session) coap_session_set_max_retransmit(session, 2);
  return session;
}

static int put(coap_context_t* context, coap_session_t* session, int id) {
  coap_pdu_t* request = coap_new_pdu(COAP_MESSAGE_CON, COAP_REQUEST_CODE_PUT, session);
  uint8_t token[8];
  size_t token_length;
  coap_session_new_token(session, &token_length, token);
  coap_add_token(request, token_length, token);
  coap_add_option(request, COAP_OPTION_URI_PATH, 12, (const uint8_t*)"example_data");
  char text[16];
  coap_add_data(request, sprintf(text, "%d", id), (const uint8_t*)text);
  outcome = pending;
  if (coap_send(session, request) == COAP_INVALID_MID) return 0;
  while (outcome == pending) coap_io_process(context, 1000);
  return outcome == stored;
}

int main(void) {
  sem_init(&waiting, 0, 0);
  pthread_t sampler;
  pthread_create(&sampler, NULL, sample, NULL);
  coap_startup();
  coap_context_t* context = coap_new_context(NULL);
  coap_register_response_handler(context, answered);
  coap_register_nack_handler(context, given_up);
  coap_session_t* session = NULL;
  for (int id = 1; sem_wait(&waiting) == 0; ++id) {
    while (!(session || (session = open_session(context))) || !put(context, session, id)) {
      coap_session_release(session);
      session = NULL;
      wait_for_next_reading();
    }
  }
}
