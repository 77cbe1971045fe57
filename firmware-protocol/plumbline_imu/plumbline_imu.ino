// Sends an MPU-6050, MPU-6500, MPU-9250 or ICM-20948 to Plumbline. Wiring and flashing are in ../firmware.md.

#include "bus.h"
#include "plumbline_wire.h"
#include "sensor.h"

const uint32_t BAUD = 115200;

// Give each board a number of its own if you have several.
const uint32_t SERIAL_NUMBER = 0;

// Both leave room for the slowest pass of the loop within the protocol's half second between board frames.
const uint16_t BOARD_FRAME_MILLIS = 400;
const uint16_t RETRY_MILLIS = 100;

plumbline_board board;
plumbline_sample sample;
uint32_t boardSentAt;

void sendBoard(uint8_t state) {
    uint8_t frame[PLUMBLINE_FRAME_MAX];
    board.state = state;
    Serial.write(frame, plumbline_encode_board(frame, &board));
    boardSentAt = millis();
}

void sendSample() {
    uint8_t frame[PLUMBLINE_FRAME_MAX];
    Serial.write(frame, plumbline_encode_sample(frame, &sample));
    sample.sequence++;
}

void reportFailure() {
    sendBoard(bus::isStuck() ? PLUMBLINE_BUS_STUCK : PLUMBLINE_NO_SENSOR);
}

void startSensor() {
    plumbline_board found = board;
    for (bus::restart(); !sensor::start(found); bus::restart()) {
        reportFailure();
        delay(RETRY_MILLIS);
    }
    // It may be another chip than before, with other scales.
    sample.setup = ++found.setup;
    board = found;
    sendBoard(PLUMBLINE_WORKING);
}

void setup() {
    Serial.begin(BAUD);
    board.serial = SERIAL_NUMBER;
    startSensor();
}

void loop() {
    if (!sensor::read(sample)) {
        reportFailure();
        startSensor();
        return;
    }
    sendSample();
    // Straight after a sample, when the wait for room in the UART's buffer is furthest from the next timestamp.
    if (millis() - boardSentAt >= BOARD_FRAME_MILLIS) {
        sendBoard(PLUMBLINE_WORKING);
    }
}
