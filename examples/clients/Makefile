# Builds the drivers that are in C or JavaScript, into build/. See docs/clients.md.
CFLAGS = -std=gnu2x -O1 -Wall -Wextra
C_DRIVERS = $(patsubst %.c,build/%,$(wildcard *.c))
JS_DRIVERS = $(addprefix build/,$(filter-out reading.js,$(wildcard *.js)))

all: $(C_DRIVERS) $(JS_DRIVERS)

build/paho-c: LDLIBS = -lpaho-mqtt3a
build/libmosquitto: LDLIBS = -lmosquitto
build/nats-c: LDLIBS = -lnats
build/libcoap: LDLIBS = -lcoap-3-notls
build/%: %.c reading.inc
	mkdir -p build
	$(CC) $(CFLAGS) -o $@ $< $(LDLIBS)

# One file starts much faster than thousands, and is all that a trial has to copy.
build/%.js: %.js reading.js build/node_modules
	NODE_PATH=build/node_modules esbuild $< --bundle --platform=node --log-level=error --outfile=$@

build/node_modules: package.json
	mkdir -p build
	cp package.json build/
	cd build && npm install --ignore-scripts --no-audit --no-fund --no-package-lock
	touch $@
