/* An Uno with a sensor, under simavr. Its UART is standard output; events are lines on standard input. */
#include <avr_uart.h>
#include <poll.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bus_model.h"
#include "devices.h"
#include "world.h"

#define CPU_HERTZ 16000000
#define CYCLES_PER_SLICE (CPU_HERTZ / 200)

static void fail(const char *problem, const char *what) {
    fprintf(stderr, "uno: %s: %s\n", problem, what);
    exit(2);
}

static void apply(const char *event, double now) {
    if (strcmp(event, "short") == 0 || strcmp(event, "mend") == 0) {
        bus_set_shorted(strcmp(event, "short") == 0);
    } else if (strcmp(event, "jam") == 0) {
        bus_jam();
    } else if (!devices_apply(event, now)) {
        fail("no such event", event);
    }
}

/* False once standard input has ended, so that the simulator never outlives whoever started it. */
static bool take_events(double now) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    char line[64];
    while (poll(&input, 1, 0) > 0) {
        if (!fgets(line, sizeof line, stdin)) {
            return false;
        }
        line[strcspn(line, "\n")] = 0;
        apply(line, now);
    }
    return true;
}

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static void on_uart_byte(avr_irq_t *irq, uint32_t value, void *uart) {
    (void)irq;
    fputc((int)value, uart);
}

static avr_t *make_uno(const char *elf, FILE *uart) {
    static elf_firmware_t firmware;
    if (elf_read_firmware(elf, &firmware) != 0) {
        fail("cannot read the firmware", elf);
    }
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = CPU_HERTZ;
    avr_load_firmware(avr, &firmware);
    /* No echo of the UART as text, and no sleeping when the firmware polls it. */
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart_byte, uart);
    return avr;
}

static void run_slice(avr_t *avr) {
    for (avr_cycle_count_t end = avr->cycle + CYCLES_PER_SLICE; avr->cycle < end;) {
        int state = avr_run(avr);
        if (state == cpu_Done || state == cpu_Crashed) {
            fail("the firmware has stopped", state == cpu_Done ? "asleep for good" : "crashed");
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 7) {
        fail("usage", "uno FIRMWARE.elf CHIP ADDRESS ROLL PITCH HEADING [EVENT...]");
    }
    if (!devices_choose(argv[2], (uint8_t)strtol(argv[3], NULL, 0))) {
        fail("no such chip", argv[2]);
    }
    world_place(atof(argv[4]), atof(argv[5]), atof(argv[6]));
    for (int i = 7; i < argc; i++) {
        apply(argv[i], 0);
    }
    /* simavr prints to standard output, where it would pass for damage on the line. */
    FILE *uart = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* poll cannot see lines that wait in a buffer. */
    setvbuf(stdin, NULL, _IONBF, 0);

    avr_t *avr = make_uno(argv[1], uart);
    bus_attach(avr);
    double started = wall_seconds(), now;
    do {
        run_slice(avr);
        now = (double)avr->cycle / CPU_HERTZ;
        double ahead = now - (wall_seconds() - started);
        if (ahead > 0) {
            usleep((useconds_t)(ahead * 1e6));
        }
    } while (fflush(uart) == 0 && take_events(now));
    return 0;
}
