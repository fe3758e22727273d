/*
 * A forking proxy in front of a line-based store that holds CP1251.
 *
 *     utf8proxy LISTEN_PORT STORE_PORT
 *
 * Both ports are on 127.0.0.1. The proxy prints the port it listens on, so
 * LISTEN_PORT may be 0. A client first names its encoding, then sends the
 * store's own requests, each of which has a reply of one line:
 *
 *     ENCODING utf-8          +OK
 *     SET city <Russian>      +OK
 *     SET city <Kazakh>       -ERR request, character 10: ...
 *
 * Lines are converted whole. A character split across writes then needs no
 * care, and no part of a refused request reaches the store.
 *
 * The program is C89 and allocates nothing.
 */
#define _POSIX_C_SOURCE 200112L

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <u8x.h>

#define STORE_CHARSET "CP1251"
#define GREETING "ENCODING "

/* The longest line that either side may send, with its line end. */
#define MAX_LINE 4096
/* A byte of a legacy charset takes at most three in UTF-8. */
#define MAX_CONVERTED (3 * MAX_LINE + 1)

enum { LINE_CLOSED = -1, LINE_TOO_LONG = -2 };

struct peer {
    int socket;
    int charset;
    size_t filled; /* Bytes in the buffer. */
    size_t taken;  /* Those of them that the last line used. */
    char buffer[MAX_LINE];
};

/*
 * Waits until a whole line starts the buffer, and returns its length with the
 * line end. A line that is too long is read to its end, so the next is in step.
 */
static long read_line(struct peer *peer)
{
    int overflowed = 0;

    peer->filled -= peer->taken;
    memmove(peer->buffer, peer->buffer + peer->taken, peer->filled);
    peer->taken = 0;
    for (;;) {
        const char *end = memchr(peer->buffer, '\n', peer->filled);
        ssize_t got;

        if (end != NULL) {
            peer->taken = (size_t)(end - peer->buffer) + 1;
            return overflowed ? LINE_TOO_LONG : (long)peer->taken;
        }
        if (peer->filled == MAX_LINE) {
            overflowed = 1;
            peer->filled = 0;
        }
        got = read(peer->socket, peer->buffer + peer->filled, MAX_LINE - peer->filled);
        if (got > 0)
            peer->filled += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return LINE_CLOSED;
    }
}

/* Returns 0 if the peer has gone. */
static int send_all(const struct peer *peer, const char *bytes, size_t len)
{
    while (len > 0) {
        ssize_t sent = write(peer->socket, bytes, len);

        if (sent < 0 && errno == EINTR)
            continue;
        if (sent < 0)
            return 0;
        bytes += sent;
        len -= (size_t)sent;
    }
    return 1;
}

/* The proxy's own replies are ASCII, which every accepted encoding shares. */
static int say(const struct peer *client, const char *line)
{
    return send_all(client, line, strlen(line));
}

/*
 * Converts the line in `from`'s buffer for `to`, strictly. Returns the length,
 * or a negative error with the number of the character that caused it, from 1.
 */
static ptrdiff_t recode(const struct peer *from, const struct peer *to,
                        char line[MAX_CONVERTED], long *character)
{
    char utf8[MAX_CONVERTED];
    size_t at = 0;
    ptrdiff_t len = u8x_to_utf8(from->charset, from->buffer, from->taken,
                                utf8, sizeof utf8, U8X_STRICT, &at);

    if (len < 0) {
        /* The bytes before the fault are sound: convert them to count them. */
        ptrdiff_t sound = u8x_to_utf8(from->charset, from->buffer, at,
                                      utf8, sizeof utf8, U8X_STRICT, NULL);

        at = sound < 0 ? 0 : (size_t)sound;
    } else {
        len = u8x_from_utf8(to->charset, utf8, (size_t)len, line, MAX_CONVERTED, U8X_STRICT, &at);
    }
    if (len < 0)
        *character = (long)u8x_length(utf8, at) + 1;
    return len;
}

enum outcome { PASSED, REFUSED, SENDER_GONE, RECEIVER_GONE };

/* Passes one line on, or tells the client why not. `what` names the line. */
static enum outcome relay(struct peer *from, const struct peer *to,
                          const struct peer *client, const char *what)
{
    char line[MAX_CONVERTED];
    long character = 0;
    ptrdiff_t len = read_line(from);

    if (len == LINE_CLOSED)
        return SENDER_GONE;
    if (len == LINE_TOO_LONG)
        sprintf(line, "-ERR %s is longer than %d bytes\n", what, MAX_LINE);
    else if ((len = recode(from, to, line, &character)) < 0)
        sprintf(line, "-ERR %s, character %ld: %.200s\n", what, character, u8x_strerror((int)len));
    else
        return send_all(to, line, (size_t)len) ? PASSED : RECEIVER_GONE;
    say(client, line);
    return REFUSED;
}

/* UTF-16 has no line feed of one byte, and "auto" cannot be written at all. */
static int has_ascii_lines(int charset)
{
    char line_end[8];

    return u8x_from_utf8(charset, "\n", 1, line_end, sizeof line_end, 0, NULL) == 1;
}

/* Reads the client's first line. Returns NULL, or the reply that turns it away. */
static const char *greet(struct peer *client)
{
    const size_t prefix = sizeof GREETING - 1;
    long len = read_line(client);

    if (len <= (long)prefix || memcmp(client->buffer, GREETING, prefix) != 0)
        return "-ERR begin with " GREETING "and its name\n";
    client->buffer[len - (client->buffer[len - 2] == '\r' ? 2 : 1)] = '\0';
    client->charset = u8x_charset(client->buffer + prefix);
    if (client->charset < 0)
        return "-ERR unknown encoding\n";
    if (!has_ascii_lines(client->charset))
        return "-ERR that encoding cannot carry this protocol\n";
    return NULL;
}

static struct sockaddr_in loopback(long port)
{
    struct sockaddr_in address;

    memset(&address, 0, sizeof address);
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons((unsigned short)port);
    return address;
}

/* Runs in the child, whose exit closes both sockets. */
static void serve(int client_socket, long store_port)
{
    static struct peer client, store;
    struct sockaddr_in address = loopback(store_port);
    const char *refusal;

    client.socket = client_socket;
    if ((refusal = greet(&client)) != NULL) {
        say(&client, refusal);
        return;
    }
    store.charset = u8x_charset(STORE_CHARSET);
    store.socket = socket(AF_INET, SOCK_STREAM, 0);
    if (store.socket < 0 || connect(store.socket, (struct sockaddr *)&address, sizeof address) < 0) {
        say(&client, "-ERR the store is unreachable\n");
        return;
    }
    say(&client, "+OK\n");
    for (;;) {
        enum outcome outcome = relay(&client, &store, &client, "request");

        if (outcome == SENDER_GONE)
            return;
        if (outcome == RECEIVER_GONE)
            break;
        if (outcome == REFUSED)
            continue;
        outcome = relay(&store, &client, &client, "reply");
        if (outcome == RECEIVER_GONE)
            return;
        if (outcome == SENDER_GONE)
            break;
    }
    say(&client, "-ERR the store closed the connection\n");
}

/* Returns -1 for anything but a port number. */
static long parse_port(const char *text)
{
    char *end;
    long port = strtol(text, &end, 10);

    return end == text || *end != '\0' || port < 0 || port > 65535 ? -1 : port;
}

/* Listens, and prints the port. Returns the socket, or -1 with errno set. */
static int listen_on(long port)
{
    struct sockaddr_in address = loopback(port);
    socklen_t size = sizeof address;
    int reuse = 1;
    int listener = socket(AF_INET, SOCK_STREAM, 0);

    if (listener < 0
        || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) < 0
        || bind(listener, (struct sockaddr *)&address, size) < 0
        || listen(listener, SOMAXCONN) < 0
        || getsockname(listener, (struct sockaddr *)&address, &size) < 0)
        return -1;
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

int main(int argc, char **argv)
{
    long listen_port = argc == 3 ? parse_port(argv[1]) : -1;
    long store_port = argc == 3 ? parse_port(argv[2]) : -1;
    struct sigaction ignore;
    int listener;

    if (listen_port < 0 || store_port <= 0) {
        fputs("usage: utf8proxy LISTEN_PORT STORE_PORT\n", stderr);
        return 2;
    }
    memset(&ignore, 0, sizeof ignore);
    ignore.sa_handler = SIG_IGN;
    sigaction(SIGPIPE, &ignore, NULL); /* A peer that has gone is a failed write. */
    sigaction(SIGCHLD, &ignore, NULL); /* Children leave no zombies. */

    if ((listener = listen_on(listen_port)) < 0) {
        perror("utf8proxy: cannot listen");
        return 1;
    }
    for (;;) {
        int client = accept(listener, NULL, NULL);
        pid_t child;

        if (client < 0 && (errno == EINTR || errno == ECONNABORTED))
            continue;
        if (client < 0) {
            perror("utf8proxy: cannot accept");
            return 1;
        }
        if ((child = fork()) == 0) {
            close(listener);
            serve(client, store_port);
            _exit(0);
        }
        if (child < 0)
            perror("utf8proxy: cannot fork");
        close(client);
    }
}
