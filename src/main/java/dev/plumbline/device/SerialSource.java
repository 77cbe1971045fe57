package dev.plumbline.device;

import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.device.serial.PortInfo;
import dev.plumbline.device.serial.PortLocator;
import dev.plumbline.device.serial.SerialLink;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.io.File;
import java.util.Set;

/** A serial port, by name or found, at a baud rate that is found by trying. A path that proves a FIFO is read as one. */
final class SerialSource implements Source {
    private final PortLocator.Wanted wanted;
    private final Set<String> held;
    private final String name;
    private final PortLocator locator;
    private final BaudSearch search;

    SerialSource(PortLocator.Wanted wanted, String name, Sources.Serial serial) {
        this.wanted = wanted;
        held = serial.held();
        this.name = name;
        locator = new PortLocator(wanted, name, serial.taken(), PortInfo::list);
        search = new BaudSearch(serial.bauds());
    }

    @Override
    public Link open(Notices notices) {
        if (PipeSource.isFifo(name)) {
            return new PipeSource(name).open(notices);
        }
        search.restart();
        SerialLink port = SerialLink.open(locator.next(), search.baud());
        notices.say("opened " + port.name() + " at " + search.baud() + " baud");
        return new Open(port, notices);
    }

    @Override
    public boolean mayComeLater() {
        return name.equals(PortLocator.AUTO) || !new File(name).exists();
    }

    @Override
    public boolean hasOthers() {
        return locator.hasOthers();
    }

    private final class Open implements Link {
        private final SerialLink port;
        private final Notices notices;
        private int saidBaud = search.baud();
        private boolean confirmed;
        private boolean claimed;

        Open(SerialLink port, Notices notices) {
            this.port = port;
            this.notices = notices;
        }

        @Override
        public String name() {
            return port.name();
        }

        @Override
        public int read(byte[] buffer) {
            int count = port.read(buffer);
            if (count < 0 && confirmed) {
                locator.noteNeighbours();
            }
            return count < 0 ? GONE : count;
        }

        @Override
        public String silenceCure() {
            return "check that the board is sending, and its baud rate";
        }

        @Override
        public String lossCure() {
            return "another program, such as a serial monitor, may be reading the port too, which no lock prevents; "
                    + "close it ('fuser -v " + port.name() + "' names it), or else raise the baud rate";
        }

        @Override
        public boolean retune(byte[] buffer, int count, double seconds) {
            boolean changed = search.moveOn(buffer, count, seconds);
            if (changed) {
                port.setBaud(search.baud());
            }
            return changed;
        }

        @Override
        public void confirm() {
            search.restart();
            if (!confirmed) {
                confirmed = true;
                locator.confirm(port.info());
                claimed = held.add(port.name());
            }
            if (search.baud() != saidBaud) {
                saidBaud = search.baud();
                notices.say("found the " + Words.of(wanted) + " at " + saidBaud + " baud");
            }
        }

        @Override
        public void close() {
            if (claimed) {
                held.remove(port.name());
            }
            port.close();
        }
    }
}
