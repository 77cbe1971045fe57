package dev.plumbline.device;

import dev.plumbline.device.i2c.Sampler;
import dev.plumbline.device.i2c.Sensors;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.File;

/** Chips that are wired straight to this computer's I2C bus. Their readings come as a board would send them. */
final class I2cSource implements Source {
    private final String name;
    private final Sensors sensors;

    I2cSource(String name) {
        this.name = name;
        sensors = new Sensors(name);
    }

    static boolean isBus(String name) {
        return new File(name).getName().matches("i2c-\\d+");
    }

    @Override
    public Link open(Notices notices) {
        return new Open(sensors.start(notices), notices);
    }

    /** A bus or a chip that is missing is waited for, but a lack of permission needs the user. */
    @Override
    public boolean mayComeLater() {
        File bus = new File(name);
        return !bus.exists() || (bus.canRead() && bus.canWrite());
    }

    private final class Open implements Link {
        private final Sampler sampler;
        private final Notices notices;

        Open(Sampler sampler, Notices notices) {
            this.sampler = sampler;
            this.notices = notices;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public int read(byte[] buffer) {
            try {
                return sampler.read(buffer);
            } catch (Failure failure) {
                notices.say(failure.reason());
                return GONE;
            }
        }

        @Override
        public String silenceCure() {
            return "check the sensor's power, and leave out --format";
        }

        @Override
        public String lossCure() {
            return "lighten the load on this host, keep the wires short, and check that no other program uses the bus";
        }

        @Override
        public void close() {
            sampler.close();
        }
    }
}
