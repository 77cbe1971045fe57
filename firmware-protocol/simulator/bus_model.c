#include "bus_model.h"

#include <avr_ioport.h>
#include <avr_twi.h>

#include "devices.h"

/* Of the ATmega328P. */
enum { PINC = 0x26, PORTC = 0x28, SDA = 1 << 4, SCL = 1 << 5, TWCR = 0xBC, TWINT = 0x80, TWEN = 0x04 };

static bool selected, is_shorted, scl_was_low;
static int clocks_owed;
static avr_io_write_t twi_control;

static bool is_held(void) {
    return is_shorted || clocks_owed > 0;
}

static void on_message(avr_irq_t *irq, uint32_t value, void *param) {
    (void)irq;
    avr_t *avr = param;
    avr_irq_t *reply = avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_INPUT);
    avr_twi_msg_t message = ((avr_twi_msg_irq_t){.u.v = value}).u.twi;
    if (message.msg & TWI_COND_STOP) {
        selected = false;
    }
    if (message.msg & TWI_COND_START) {
        selected = devices_start(message.addr >> 1, (double)avr->cycle / avr->frequency);
        if (selected) {
            avr_raise_irq(reply, avr_twi_irq_msg(TWI_COND_ACK, message.addr, 1));
        }
    }
    if (selected && (message.msg & TWI_COND_WRITE)) {
        devices_write(message.data);
        avr_raise_irq(reply, avr_twi_irq_msg(TWI_COND_ACK, message.addr, 1));
    }
    if (selected && (message.msg & TWI_COND_READ)) {
        avr_raise_irq(reply, avr_twi_irq_msg(TWI_COND_READ, message.addr, devices_read()));
    }
}

/* simavr's I2C unit knows nothing of line levels. On a held bus it is kept from acting, so no step ever completes. */
static void on_control_write(avr_t *avr, avr_io_addr_t reg, uint8_t value, void *param) {
    if (is_held() && (value & TWEN) && (value & TWINT)) {
        avr->data[reg] = value & ~TWINT;
    } else {
        twi_control(avr, reg, value, param);
    }
}

static uint8_t on_pins_read(avr_t *avr, avr_io_addr_t reg, void *param) {
    (void)param;
    return avr->data[reg] = SCL | (is_held() ? 0 : SDA);
}

/* The port drives SCL only while the I2C unit is off. */
static void on_direction(avr_irq_t *irq, uint32_t outputs, void *param) {
    (void)irq;
    avr_t *avr = param;
    bool low = (outputs & SCL) && !(avr->data[PORTC] & SCL) && !(avr->data[TWCR] & TWEN);
    if (low && !scl_was_low && clocks_owed > 0) {
        clocks_owed--;
    }
    scl_was_low = low;
}

void bus_attach(avr_t *avr) {
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_message, avr);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('C'), IOPORT_IRQ_DIRECTION_ALL), on_direction, avr);
    twi_control = avr->io[AVR_DATA_TO_IO(TWCR)].w.c;
    avr->io[AVR_DATA_TO_IO(TWCR)].w.c = on_control_write;
    avr->io[AVR_DATA_TO_IO(PINC)].r.c = on_pins_read;
}

void bus_jam(void) {
    clocks_owed = 8;
}

void bus_set_shorted(bool shorted) {
    is_shorted = shorted;
}
