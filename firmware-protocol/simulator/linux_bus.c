/*
 * Makes a plain file behave as one of Linux's I2C buses, with the chip models on it. Preload it into a program, with
 * the file's path in SIMULATED_BUS. The file's lines are events, and more may be appended while the program runs.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "devices.h"
#include "world.h"

/* Eight bits and an acknowledgement. */
#define CLOCKS_PER_BYTE 9

static double bus_hertz = 100000, stall_seconds;
static unsigned claimed_address;
static bool is_shorted, next_fails;
static off_t events_taken;

/* Since the first call. */
static double seconds(void) {
    static time_t first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    first = first ? first : now.tv_sec;
    return (double)(now.tv_sec - first) + now.tv_nsec / 1e9;
}

static void wait_until(double end) {
    for (double left; (left = end - seconds()) > 0;) {
        struct timespec span = {(time_t)left, (long)((left - (time_t)left) * 1e9)};
        nanosleep(&span, NULL);
    }
}

static void apply(const char *event) {
    char chip[16];
    unsigned address;
    double roll, pitch, heading;
    if (sscanf(event, "%15s %x %lf %lf %lf", chip, &address, &roll, &pitch, &heading) == 5 &&
        devices_choose(chip, (uint8_t)address)) {
        world_place(roll, pitch, heading);
    } else if (strcmp(event, "short") == 0 || strcmp(event, "mend") == 0) {
        is_shorted = strcmp(event, "short") == 0;
    } else if (strcmp(event, "glitch") == 0) {
        next_fails = true;
    } else if (sscanf(event, "hertz=%lf", &bus_hertz) != 1 && sscanf(event, "stall=%lf", &stall_seconds) != 1 &&
               sscanf(event, "claim=%x", &claimed_address) != 1 && !devices_apply(event, seconds())) {
        fprintf(stderr, "linux_bus: no such event: %s\n", event);
        _exit(2);
    }
}

static void take_events(int file) {
    char text[64], *end;
    ssize_t count;
    while ((count = pread(file, text, sizeof text, events_taken)) > 0 && (end = memchr(text, '\n', (size_t)count))) {
        *end = 0;
        events_taken += end - text + 1;
        apply(text);
    }
}

static int refuse(int error) {
    errno = error;
    return -1;
}

/* It takes as long as its clocks would, and fails as a Raspberry Pi's controller does. */
static int transfer(const struct i2c_rdwr_ioctl_data *call) {
    if (is_shorted || next_fails) {
        next_fails = false;
        return refuse(is_shorted ? ETIMEDOUT : EREMOTEIO);
    }
    double start = seconds();
    int clocks = 1;
    for (const struct i2c_msg *message = call->msgs; message < call->msgs + call->nmsgs; message++) {
        if (message->addr == claimed_address) {
            fprintf(stderr, "trespass: used 0x%02X, which a driver has\n", claimed_address);
        }
        if (!devices_start((uint8_t)message->addr, start)) {
            /* The driver for a Pi 4 or older says so whenever bytes are left over. */
            return refuse(EIO);
        }
        for (int i = 0; i < message->len; i++) {
            if (message->flags & I2C_M_RD) {
                message->buf[i] = devices_read();
            } else {
                devices_write(message->buf[i]);
            }
        }
        clocks += 1 + CLOCKS_PER_BYTE * (1 + message->len);
    }
    wait_until(start + clocks / bus_hertz);
    return (int)call->nmsgs;
}

/* A stall comes after the FIFO's count has been read and before its samples are, which is the worst moment. */
static void stall_if_due(const struct i2c_rdwr_ioctl_data *call) {
    if (stall_seconds > 0 && call->nmsgs == 2 && call->msgs[1].len % 14 == 0) {
        wait_until(seconds() + stall_seconds);
        stall_seconds = 0;
    }
}

static bool is_the_bus(const struct stat *file) {
    const char *path = getenv("SIMULATED_BUS");
    struct stat bus;
    return path && stat(path, &bus) == 0 && bus.st_dev == file->st_dev && bus.st_ino == file->st_ino;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct stat status;
    if (fstat(file, &status) != 0 || !is_the_bus(&status)) {
        return (int)syscall(SYS_ioctl, file, request, argument);
    }
    take_events(file);
    if (request == I2C_SLAVE) {
        return (unsigned long)argument == claimed_address ? refuse(EBUSY) : 0;
    }
    if (request != I2C_RDWR) {
        return refuse(ENOTTY);
    }
    stall_if_due(argument);
    return transfer(argument);
}

/* A bus whose file may not be written is refused even to root, so that a test can be run by anyone. */
int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    struct stat status;
    if (stat(path, &status) == 0 && is_the_bus(&status) && !(status.st_mode & S_IWUSR)) {
        return refuse(EACCES);
    }
    return openat(AT_FDCWD, path, flags, mode);
}
