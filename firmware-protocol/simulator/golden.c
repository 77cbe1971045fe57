/* Checks the C encoder against golden-frames.txt, whose comments give the values used here. */
#include <stdio.h>
#include <string.h>

#include "../plumbline_imu/plumbline_wire.h"

static const plumbline_board BOARD = {0, PLUMBLINE_WORKING, 305419896, 200, 16.4f, 2048, 8, 256, 21, "ICM-20948"};
static const plumbline_sample SIX = {0, 0, 1000000, {164, -328, 0}, {0, -1024, 2048}, 1024, false, {0, 0, 0}};
static const plumbline_speeds SPEEDS = {5000, PLUMBLINE_NO_SPEED, 27000};
static const plumbline_sample NINE = {0, 1, 1005000, {32767, -32768, 1}, {1, 2, 3}, -256, true, {160, -80, -352}};
static const plumbline_position POSITION = {
    PLUMBLINE_FIX_3D, 9, -338688000, 1512093000, 1234500, -250, PLUMBLINE_NO_HDOP, 1700000000, 250};

static bool next_line_is(FILE *golden, const char *name, const uint8_t *frame, size_t length) {
    char made[256], line[256];
    int at = sprintf(made, "%s", name);
    for (size_t i = 0; i < length; i++) {
        at += sprintf(made + at, " %02X", frame[i]);
    }
    while (fgets(line, sizeof line, golden)) {
        line[strcspn(line, "\r\n")] = 0;
        if (line[0] != 0 && line[0] != '#') {
            bool same = strcmp(line, made) == 0;
            printf("%s: %s\n", same ? "agrees" : "differs", same ? name : made);
            return same;
        }
    }
    printf("missing: %s\n", name);
    return false;
}

int main(int argc, char **argv) {
    FILE *golden = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!golden) {
        fputs("usage: golden PATH/golden-frames.txt\n", stderr);
        return 2;
    }
    uint8_t frame[PLUMBLINE_FRAME_MAX];
    bool same = next_line_is(golden, "board", frame, plumbline_encode_board(frame, &BOARD));
    same &= next_line_is(golden, "six", frame, plumbline_encode_sample(frame, &SIX));
    same &= next_line_is(golden, "speeds", frame, plumbline_encode_speeds(frame, &SPEEDS));
    same &= next_line_is(golden, "nine", frame, plumbline_encode_sample(frame, &NINE));
    same &= next_line_is(golden, "pressure", frame, plumbline_encode_pressure(frame, 100653.25f));
    same &= next_line_is(golden, "position", frame, plumbline_encode_position(frame, &POSITION));
    fclose(golden);
    return same ? 0 : 1;
}
