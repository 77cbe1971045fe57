// Sends an InvenSense or ST gyro and accelerometer to Plumbline, and a BMP280 or BME280 if there is one.
// Wiring and flashing are in ../firmware.md.

#include "barometer.h"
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

void sendPressure() {
    uint8_t frame[PLUMBLINE_FRAME_MAX];
    float pascals;
    if (barometer::read(pascals)) {
        Serial.write(frame, plumbline_encode_pressure(frame, pascals));
    }
}

void startSensor() {
    for (;;) {
        bus::restart();
        uint8_t state = sensor::start(board);
        if (state == PLUMBLINE_WORKING) {
            break;
        }
        sendBoard(state);
        delay(RETRY_MILLIS);
    }
    // It may be another chip than before, with other scales.
    sample.setup = ++board.setup;
    sendBoard(PLUMBLINE_WORKING);
}

void setup() {
    Serial.begin(BAUD);
    board.serial = SERIAL_NUMBER;
    startSensor();
}

void loop() {
    if (!sensor::read(sample)) {
        sendBoard(sensor::failure());
        startSensor();
        return;
    }
    sendSample();
    sendPressure();
    // Straight after a sample, when the wait for room in the UART's buffer is furthest from the next timestamp.
    if (millis() - boardSentAt >= BOARD_FRAME_MILLIS) {
        sendBoard(PLUMBLINE_WORKING);
    }
}
