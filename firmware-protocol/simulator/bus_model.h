/* The I2C bus between the Uno and the chip models, and what can go wrong with it. */
#pragma once

#include <sim_avr.h>
#include <stdbool.h>

void bus_attach(avr_t *avr);

/* The chip holds SDA low until SCL has been pulsed for the rest of its byte. */
void bus_jam(void);

/* SDA is tied to ground, whatever the firmware does. */
void bus_set_shorted(bool shorted);
